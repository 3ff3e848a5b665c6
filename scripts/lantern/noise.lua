--- A number from 0 to 1 that depends only on two whole numbers.
return function(x, y)
    local value = math.sin(x * 127.1 + y * 311.7) * 43758.5453
    return value - math.floor(value)
end
