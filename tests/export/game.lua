local PieceDealer = require("piece_dealer")

local state = 2026

local function random(sides)
  state = state * 48271 % 2147483647
  return math.floor(state * sides / 2147483647) + 1
end

for _ = 1, 100 do
  local dealer = PieceDealer.new(random)
  for _ = 1, 200 do io.write(dealer:next(), " ") end
  io.write("\n")
end
