-- The table library, with its loops in Lua, where each step is counted. In C they would run
-- for as long as a forged `__len` told them to.

---@type polydle.Native
local native = ...
local charge = native.charge
local error, getmetatable, select, type = error, getmetatable, select, type
local tointeger = math.tointeger
local raw = { concat = table.concat, create = table.create, unpack = table.unpack }
local library = _G.table

local function check_list(name, list)
  local kind = type(list)
  if kind ~= "table" and kind ~= "userdata" then
    error("bad argument #1 to '" .. name .. "' (table expected, got " .. kind .. ")", 3)
  end
end

local function integer(name, position, value)
  return tointeger(value or false)
    or error("bad argument #" .. position .. " to '" .. name .. "' (integer expected)", 3)
end

local function move(from, first, last, place, to)
  local shift = place - first
  if shift > 0 and place <= last then
    for i = last, first, -1 do
      to[i + shift] = from[i]
    end
  else
    for i = first, last do
      to[i + shift] = from[i]
    end
  end
  return to
end

-- The same items in a table that C can read without running a metamethod.
local function plain(list, first, last)
  if getmetatable(list) == nil then return list end
  return move(list, first, last, first, {})
end

function library.move(from, first, last, place, to)
  check_list("move", from)
  first, last = integer("move", 2, first), integer("move", 3, last)
  return move(from, first, last, integer("move", 4, place), to or from)
end

function library.insert(list, ...)
  if type(list) ~= "table" then check_list("insert", list) end
  local count, last = select("#", ...), #list
  if count == 1 then
    list[last + 1] = ...
    return
  end
  if count ~= 2 then error("wrong number of arguments to 'insert'", 2) end
  local place, value = ...
  place = integer("insert", 2, place)
  if place < 1 or place - 1 > last then
    error("bad argument #2 to 'insert' (position out of bounds)", 2)
  end
  move(list, place, last, place + 1, list)
  list[place] = value
end

function library.remove(list, place)
  if type(list) ~= "table" then check_list("remove", list) end
  local last = #list
  place = place == nil and last or integer("remove", 2, place)
  if place ~= last and (place < 1 or place - 1 > last) then
    error("bad argument #2 to 'remove' (position out of bounds)", 2)
  end
  local value = list[place]
  if place < last then
    move(list, place + 1, last, place, list)
    place = last
  end
  list[place] = nil
  return value
end

function library.concat(list, separator, first, last)
  check_list("concat", list)
  first = first == nil and 1 or integer("concat", 3, first)
  last = integer("concat", 4, last or #list)
  charge(0) -- Makes room for the buffer: see `paid` in string.lua.
  local text = raw.concat(plain(list, first, last), separator, first, last)
  if last - first > 8 or #text > 64 then charge(4 * (last - first) + #text / 4) end
  return text
end

function library.unpack(list, first, last)
  check_list("unpack", list)
  first = first == nil and 1 or integer("unpack", 2, first)
  last = integer("unpack", 3, last or #list)
  if last - first > 8 then charge(last - first) end
  return raw.unpack(plain(list, first, last), first, last)
end

function library.create(items, fields)
  local list = raw.create(items, fields)
  charge(items / 8 + (fields or 0))
  return list
end

local function less(a, b)
  return a < b
end

local function merge(from, to, left, middle, last, before)
  local right = middle + 1
  for i = left, last do
    if right <= last and (left > middle or before(from[right], from[left])) then
      to[i], right = from[right], right + 1
    else
      to[i], left = from[left], left + 1
    end
  end
end

-- A merge sort, so ties keep their order. Lua's quicksort picks its pivots by the clock.
function library.sort(list, before)
  check_list("sort", list)
  if before ~= nil and type(before) ~= "function" then
    error("bad argument #2 to 'sort' (function expected, got " .. type(before) .. ")", 2)
  end
  local count, width = integer("sort", 1, #list), 1
  local from, to = move(list, 1, count, 1, {}), {}
  while width < count do
    for left = 1, count, 2 * width do
      local middle, last = left + width - 1, left + 2 * width - 1
      merge(from, to, left, middle, last < count and last or count, before or less)
    end
    from, to, width = to, from, 2 * width
  end
  move(from, 1, count, 1, list)
end
