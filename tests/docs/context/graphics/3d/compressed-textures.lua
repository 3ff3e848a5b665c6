local ffi = require("ffi")

-- One black block of BC3: the format and sizes, an empty index, and the place of the only level.
local HEADER = { 137, 1, 4, 4, 0, 0, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 112, 0, 16, 0, 16, 0 }
local KTX2 = "\171KTX 20\187\r\n\26\n" .. ffi.string(ffi.new("uint32_t[29]", HEADER), 116)

return {
    options = { meshes = { textureFormat = tecs.gfx.TEXTURE_BC3 } },
    setUp = function(page)
        page.plugin = function() end
        assert(tecs.io.files.write("bricks.ktx2", KTX2))
    end,
}
