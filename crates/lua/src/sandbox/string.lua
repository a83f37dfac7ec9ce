-- The string and utf8 libraries, with patterns on the counted matcher and long strings charged.

---@type polydle.Native
local native = ...
local charge, search = native.charge, native.search
local error, select, tonumber, tostring, type = error, select, tonumber, tostring, type
local concat, unpack, tointeger = table.concat, table.unpack, math.tointeger
local library, sub = _G.string, string.sub
local raw = {
  find = string.find,
  format = string.format,
  gsub = string.gsub,
  len = utf8.len,
  lower = string.lower,
  pack = string.pack,
  rep = string.rep,
  reverse = string.reverse,
  upper = string.upper,
}

-- A `__tostring` or `__name` on all strings would run while an error is being reported.
getmetatable("").__metatable = false

library.dump, library.find, library.match = nil, native.find, native.match

-- Lua collects garbage when memory runs short, but not for the buffer in which its library builds
-- a string. So `charge`, which collects, comes before each call that may need a large buffer.
local function paid(text)
  if type(text) == "string" and #text > 64 then charge(#text / 2) end
  return text
end

function library.lower(text)
  return raw.lower(paid(text))
end

function library.upper(text)
  return raw.upper(paid(text))
end

function library.reverse(text)
  return raw.reverse(paid(text))
end

function library.rep(text, count, separator)
  charge(0)
  return paid(raw.rep(text, count, separator))
end

function library.pack(...)
  charge(0)
  return paid(raw.pack(...))
end

---@diagnostic disable-next-line: duplicate-set-field
function _G.utf8.len(text, ...)
  return raw.len(paid(text), ...)
end

local function string_argument(name, position, value)
  local kind = type(value)
  if kind == "string" or kind == "number" then return value .. "" end
  error(
    "bad argument #" .. position .. " to '" .. name .. "' (string expected, got " .. kind .. ")",
    3
  )
end

function library.format(template, ...)
  template = paid(string_argument("format", 1, template))
  if raw.find(template, "p", 1, true) and raw.find(raw.gsub(template, "%%%%", ""), "%%[-%d]*p") then
    error("'%p' is not available: an address would differ from run to run", 2)
  end
  local values, count = { ... }, select("#", ...)
  for i = 1, count do
    local kind = type(values[i])
    if kind == "table" or kind == "function" or kind == "userdata" then
      values[i] = tostring(values[i])
    end
  end
  charge(40 * count)
  return paid(raw.format(template, unpack(values, 1, count)))
end

function library.gmatch(text, pattern, start)
  text, pattern = string_argument("gmatch", 1, text), string_argument("gmatch", 2, pattern)
  if sub(pattern, 1, 1) == "^" then pattern = "%" .. pattern end
  local taken
  local function advance(first, last, ...)
    if not first then return end
    start, taken = last + 1, last
    return ...
  end
  return function()
    return advance(search(text, pattern, start, taken))
  end
end

-- Fills in `%0` to `%9`. `found` holds a match's bounds and then its captures.
local function expand(template, text, found)
  return raw.gsub(template, "%%(.?)", function(symbol)
    if symbol == "%" then return symbol end
    if symbol == "0" then return sub(text, found[1], found[2]) end
    local capture = tonumber(symbol) or error("invalid use of '%' in replacement string", 0)
    return found[capture + 2]
      or error("invalid capture index %" .. symbol .. " in replacement string", 0)
  end)
end

local function replacement_for(text, found, replacement)
  local kind = type(replacement)
  local value
  if kind == "function" then
    value = replacement(unpack(found, 3))
  elseif kind == "table" then
    value = replacement[found[3]]
  else
    return paid(expand(paid(replacement), text, found))
  end
  if not value then return sub(text, found[1], found[2]) end
  if type(value) == "string" or type(value) == "number" then return value end
  error("invalid replacement value (a " .. type(value) .. ") in 'gsub'", 0)
end

function library.gsub(text, pattern, replacement, most)
  text, pattern = string_argument("gsub", 1, text), string_argument("gsub", 2, pattern)
  if type(replacement) ~= "function" and type(replacement) ~= "table" then
    replacement = string_argument("gsub", 3, replacement)
  end
  most = most == nil and #text + 1
    or tointeger(most)
    or error("bad argument #4 to 'gsub' (integer expected)", 2)
  if most > 1 and sub(pattern, 1, 1) == "^" then most = 1 end

  local parts, count, start, taken = {}, 0, 1, nil
  while count < most do
    local found = { search(text, pattern, start, taken) }
    if not found[1] then break end
    parts[#parts + 1] = sub(text, start, found[1] - 1)
    parts[#parts + 1] = replacement_for(text, found, replacement)
    count, start, taken = count + 1, found[2] + 1, found[2]
  end
  parts[#parts + 1] = sub(text, start)
  charge(0)
  return concat(parts), count
end
