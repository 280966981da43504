-- Two guards chase you through a new level. Move with the arrow keys, wait with space, and press N for the next level.
local quarry = require("quarry")

local SIZE = 32
local STEPS = { left = { -1, 0 }, right = { 1, 0 }, up = { 0, -1 }, down = { 0, 1 }, space = { 0, 0 } }
local EXAMPLE = "##########\n#........#\n#.##..##.#\n#.##..##.#\n#........#\n#........#\n##########"

local model, map, state
local seed = 0

local function next_level()
  if state then
    assert(quarry({ call = "free", handle = state.match }))
  end
  seed = seed + 1
  map = assert(quarry({ call = "generate", model = model, width = 25, height = 18, seed = seed, rules = { { rule = "walk" } } })).map
  state = assert(quarry({ call = "match", map = map, pursuers = 2, pursuer_ai = "lg", seed = seed }))
end

function love.load()
  model = assert(quarry({ call = "learn", examples = { { text = EXAMPLE } } })).model
  next_level()
end

-- The guards think for 2 ms in each frame, until they have moved.
function love.update()
  if state.to_move == "pursuers" and not state.over then
    state = assert(quarry({ call = "think", match = state.match, microseconds = 2000 }))
  end
end

function love.keypressed(key)
  if key == "n" then
    next_level()
  elseif STEPS[key] and state.to_move == "evaders" and not state.over then
    local at = state.evaders[1].at
    local to = { at[1] + STEPS[key][1], at[2] + STEPS[key][2] }
    state = quarry({ call = "move", match = state.match, to = { to } }) or state -- a step into a wall is refused
  end
end

local function draw_pieces(pieces)
  for _, piece in ipairs(pieces) do
    if piece.at then
      love.graphics.circle("fill", (piece.at[1] + 0.5) * SIZE, (piece.at[2] + 0.5) * SIZE, SIZE / 3)
    end
  end
end

function love.draw()
  for i, tile in ipairs(map.tiles) do
    local shade = map.names[tile + 1] == "#" and 0.2 or 0.8
    love.graphics.setColor(shade, shade, shade)
    love.graphics.rectangle("fill", (i - 1) % map.width * SIZE, math.floor((i - 1) / map.width) * SIZE, SIZE, SIZE)
  end
  love.graphics.setColor(0.8, 0.2, 0.1)
  draw_pieces(state.pursuers)
  love.graphics.setColor(0.1, 0.4, 0.9)
  draw_pieces(state.evaders)
  love.graphics.setColor(1, 1, 1)
  love.graphics.print((state.over and "Caught in turn " or "Turn ") .. state.turns, 8, map.height * SIZE + 4)
end
