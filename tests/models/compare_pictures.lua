-- Fails unless two pictures are nearly alike, and show something bright.
local first = assert(tecs.assets.loadImage(arg[1])).pixels
local second = assert(tecs.assets.loadImage(arg[2])).pixels
local difference, bright = 0, 0
for index = 1, #first do
    difference = difference + math.abs(first:byte(index) - second:byte(index))
    bright = bright + (index % 4 == 1 and first:byte(index) > 150 and 1 or 0)
end
assert(difference / #first < 1, "the pictures differ by " .. difference / #first)
assert(bright > #first / 4 / 50, "only " .. bright .. " pixels are bright")
