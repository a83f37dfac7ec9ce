-- `print`, which shows what a table or a word set holds. Big, deep and cyclic ones are cut short.

---@type polydle.Native
local native = ...
local charge, emit = native.charge, native.emit
local getmetatable, ipairs, pairs, pcall = getmetatable, ipairs, pairs, pcall
local rawget, rawlen, select, tostring, type = rawget, rawlen, select, tostring, type
local find, format, gsub, sub = string.find, string.format, string.gsub, string.sub
local concat, floor, max, min = table.concat, math.floor, math.max, math.min

-- The entries shown in all, of one table, and of a set inside a table.
local ROOM, MAX_ENTRIES, MAX_INNER_WORDS = 240, 30, 5
local MAX_DEPTH, MAX_STRING_BYTES = 6, 60
-- A table of up to `LONG` bytes takes one line. A longer array is wrapped at `WIDTH`.
local LONG, WIDTH = 110, 76

local function has_contents(value)
  if type(value) ~= "table" then return type(value) == "userdata" end
  local metatable = getmetatable(value)
  return type(metatable) ~= "table" or rawget(metatable, "__tostring") == nil
end

local function scalar(value)
  local kind = type(value)
  if kind == "string" then
    local quoted = gsub(format("%q", sub(value, 1, MAX_STRING_BYTES)), "\n", "n")
    return #value > MAX_STRING_BYTES and quoted .. "…" or quoted
  end
  -- `tostring` would use up a serial number.
  if kind == "function" then return kind end
  local text = has_contents(value) and "{…}" or tostring(value)
  return kind == "number" and #text > 8 and value % 1 ~= 0 and format("%.6g", value) or text
end

-- The first keys and values, and how many there are in all. A long array is not walked to its end.
local function entries(object, most)
  local length = type(object) == "userdata" and #object or rawlen(object)
  local keys, values, count = {}, {}, 0
  for key, value in (length > most and ipairs or pairs)(object) do
    count = count + 1
    if count <= most then
      keys[count], values[count] = key, value
    elseif length > most then
      break
    end
  end
  return keys, values, length > count and length or count
end

local function enclose(parts, is_array)
  local line = concat(parts, ", ")
  local has_lines = find(line, "\n", 1, true)
  if #line <= LONG and not has_lines then return #parts == 0 and "{}" or "{ " .. line .. " }" end
  local lines = { parts[1] }
  for i = 2, #parts do
    local joined = lines[#lines] .. ", " .. parts[i]
    if is_array and not has_lines and #joined <= WIDTH then
      lines[#lines] = joined
    else
      lines[#lines + 1] = parts[i]
    end
  end
  return "{\n  " .. gsub(concat(lines, ",\n"), "\n", "\n  ") .. "\n}"
end

-- The tables inside `object` share what is left of `room`. `outer` has those around it.
local function show(object, room, depth, outer)
  if not has_contents(object) then return scalar(object) end
  if outer[object] then return "{cycle}" end
  local is_set = type(object) == "userdata"
  local most = min(room, is_set and depth > 1 and MAX_INNER_WORDS or MAX_ENTRIES)
  if most < 2 or depth > MAX_DEPTH then return "{…}" end
  local is_walked, keys, values, count = pcall(entries, object, most)
  if not is_walked then return "{…}" end

  local parts, inner, is_array = {}, 0, true
  for i = 1, #keys do
    inner = inner + (has_contents(values[i]) and 1 or 0)
  end
  local share = floor((room - #keys) / max(inner, 1))
  outer[object] = true
  for i, key in ipairs(keys) do
    parts[i] = show(values[i], share, depth + 1, outer)
    is_array = is_array and key == i
    if not is_array then
      local is_name = type(key) == "string"
        and #key <= MAX_STRING_BYTES
        and find(key, "^[%a_][%w_]*$")
      parts[i] = (is_name and key or "[" .. scalar(key) .. "]") .. " = " .. parts[i]
    end
  end
  outer[object] = nil
  if count > #keys then parts[#parts + 1] = "… " .. count - #keys .. " more" end
  return (is_set and tostring(object) .. " " or "") .. enclose(parts, is_array)
end

local function printer(is_shown)
  return function(...)
    local parts = { ... }
    for i = 1, select("#", ...) do
      local value, text = parts[i], tostring(parts[i])
      parts[i] = has_contents(value) and is_shown(value, text) and show(value, ROOM, 1, {}) or text
    end
    local line = concat(parts, "\t")
    charge(200 + #line)
    emit(line)
  end
end

-- The rules print as their name, but the prompt shows their fields.
_G.print = printer(function(value, text)
  return type(value) == "userdata" or find(text, "#%d+$")
end)
native.show = printer(has_contents)
