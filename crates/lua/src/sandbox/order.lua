-- `pairs` and `next` in a fixed order: numbers rising, strings by their bytes, false, true.
-- Lua's own order follows hashes that differ from run to run.

---@type polydle.Native
local native = ...
local charge = native.charge
local error, getmetatable, rawget, type = error, getmetatable, rawget, type
local frexp, sort = math.frexp, table.sort
local raw = { next = next, pairs = pairs }

local function sorted(keys)
  local count = #keys
  if count > 1 then
    local _, bits = frexp(count)
    charge(6 * count * bits)
    sort(keys)
  end
  return keys
end

-- The steps taken here must not depend on the order in which the keys turn up.
local function ordered_keys(object)
  local numbers, strings, others, other = {}, {}, 0, nil
  for key in raw.next, object do
    local kind = type(key)
    if kind == "string" then
      strings[#strings + 1] = key
    elseif kind == "number" then
      numbers[#numbers + 1] = key
    elseif kind ~= "boolean" then
      others, other = others + 1, key
    end
  end
  if others > 1 then
    error("keys that are tables or functions have no repeatable order; keep them in an array", 3)
  end

  local keys = sorted(strings)
  if #numbers > 0 then
    keys = sorted(numbers)
    for i = 1, #strings do
      keys[#keys + 1] = strings[i]
    end
  end
  if rawget(object, false) ~= nil then keys[#keys + 1] = false end
  if rawget(object, true) ~= nil then keys[#keys + 1] = true end
  keys[#keys + 1] = other
  return keys
end

function _G.pairs(object)
  local step, state, first, closer = raw.pairs(object)
  -- The `__pairs` of a game or a board only fills in its fields, and returns nothing.
  if step and step ~= raw.next then return step, state, first, closer end
  if type(object) ~= "table" then
    error("bad argument #1 to 'pairs' (table expected, got " .. type(object) .. ")", 2)
  end
  local keys, place = ordered_keys(object), 0
  local function walk()
    for i = place + 1, #keys do
      local key = keys[i]
      local value = rawget(object, key)
      if value ~= nil then
        place = i
        return key, value
      end
    end
    return nil
  end
  return walk, object, nil
end

-- For each table that `next` is walking: the key that follows each key.
local walks = setmetatable({}, { __mode = "k" })
local START, END = {}, {}

function _G.next(object, key)
  local following = walks[object]
  if not following then
    if type(object) ~= "table" then
      error("bad argument #1 to 'next' (table expected, got " .. type(object) .. ")", 2)
    elseif getmetatable(object) == "polydle.setup" then
      -- An empty stand-in for a table that the games share: see bot/setup.rs.
      return raw.pairs(object)(object, key)
    end
    following = {}
  end
  if key == nil then key = START end
  if key == START or following[key] == nil then
    -- Old links stay, for an outer walk that has just cleared the key it stands on.
    local keys, before = ordered_keys(object), START
    for i = 1, #keys do
      following[before], before = keys[i], keys[i]
    end
    following[before], walks[object] = END, following
    if following[key] == nil then error("invalid key to 'next'", 2) end
  end
  repeat
    key = following[key]
    if key == END then return nil end
  until rawget(object, key) ~= nil
  return key, rawget(object, key)
end
