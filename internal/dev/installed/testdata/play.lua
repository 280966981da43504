-- Added to the end of the LÖVE example, this plays it: it tries every key, and then waits until it is caught.
local keys = { "n", "left", "right", "up", "down" }
local update = love.update

function love.update()
  update()
  if state.over then
    print(state.captured .. " caught on level " .. seed)
    love.event.quit()
  elseif state.to_move == "evaders" then
    love.keypressed(table.remove(keys, 1) or "space")
  end
end

function love.errorhandler(message)
  io.stderr:write(debug.traceback(message))
  os.exit(1)
end
