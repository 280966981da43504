-- Calls Quarry with tables. It needs dkjson, or any module with the same encode and decode.
local ffi = require("ffi")
local json = require("dkjson")

ffi.cdef("char *quarry_call(const char *request); void quarry_free(char *answer);")
local library = ffi.load("quarry")

-- Returns the request's result, or else nil and the error's message.
return function(request)
  local pointer = library.quarry_call(json.encode(request))
  local text = ffi.string(pointer)
  library.quarry_free(pointer)
  local answer = json.decode(text)
  return answer.result, answer.error and answer.error.message
end
