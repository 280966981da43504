local ffi = require("ffi")
ffi.cdef("char *quarry_call(const char *request); void quarry_free(char *answer);")
local quarry = ffi.load("quarry")

local function ask(request)
  local answer = quarry.quarry_call(request)
  local text = ffi.string(answer)
  quarry.quarry_free(answer)
  return text
end

ask([[{"call": "learn", "examples": [{"text": "######\n#....#\n#.##.#\n#....#\n######"}]}]])
print(ask([[{"call": "generate", "model": 1, "width": 12, "height": 8, "seed": 1,
  "rules": [{"rule": "walk"}], "name": "level.txt"}]]))
