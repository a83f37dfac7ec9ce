-- The base and math libraries, made safe and repeatable. This runs before every script.
-- It keeps the originals in locals, so nothing that a script does to its globals reaches them.

---@type polydle.Native
local native = ...
local charge, caught = native.charge, native.caught
local error, rawget, select, type = error, rawget, select, type
local format, sub = string.format, string.sub
local raw = {
  pcall = pcall,
  random = math.random,
  randomseed = math.randomseed,
  setmetatable = setmetatable,
  tostring = tostring,
}

_G.collectgarbage, _G.dofile, _G.load, _G.loadfile, _G.warn = nil, nil, nil, nil, nil

local function settle(ok, ...)
  if ok then return true, ... end
  return false, caught((...))
end

function _G.pcall(...)
  return settle(raw.pcall(...))
end

local function handle(handler, ok, ...)
  if ok then return true, ... end
  return false, (select(2, settle(raw.pcall(handler, ...))))
end

-- The handler runs after the failed call is over. Lua's own xpcall would run it unmetered.
function _G.xpcall(body, handler, ...)
  if type(handler) ~= "function" then
    error("bad argument #2 to 'xpcall' (function expected)", 2)
  end
  return handle(handler, settle(raw.pcall(body, ...)))
end

-- Every metatable in use, for `disable_close_handlers` in meter.rs.
local metatables = raw.setmetatable({}, { __mode = "k" })
native.metatables = metatables

function _G.setmetatable(object, metatable)
  if type(metatable) == "table" then
    metatables[metatable] = true
    if rawget(metatable, "__gc") ~= nil then
      error("__gc is not available: a finaliser would run outside the budget", 2)
    elseif rawget(metatable, "__mode") ~= nil then
      error("__mode is not available: a weak table would differ from run to run", 2)
    end
  end
  return raw.setmetatable(object, metatable)
end

local serials, issued = raw.setmetatable({}, { __mode = "k" }), 0

-- Where Lua would show an address, which differs from run to run, this shows a serial number.
local function tostring(value)
  local text, kind = raw.tostring(value), type(value)
  if kind ~= "string" then charge(60) end
  if kind ~= "table" and kind ~= "function" and kind ~= "userdata" then return text end
  local address = format("%p", value)
  if sub(text, -#address) ~= address then return text end
  if not serials[value] then
    issued = issued + 1
    serials[value] = issued
  end
  return sub(text, 1, -#address - 1) .. "#" .. serials[value]
end
_G.tostring = tostring

local seeded = false

-- With no seed, Lua would take one from the clock.
local function randomseed(first, second)
  if first == nil then
    first, second = native.seed()
  end
  local high, low = raw.randomseed(first, second)
  seeded = true
  return high, low
end
_G.math.randomseed = randomseed

---@diagnostic disable-next-line: duplicate-set-field
function _G.math.random(...)
  if not seeded then randomseed() end
  return raw.random(...)
end

_G.polydle = { blake3 = native.blake3, derive = native.derive }
