-- Plays as a person might who follows the strategy guide. Each parameter drops or overdoes one tip,
-- so that the arena can measure it: see docs/performance.md.

local OPENING = { "slate", "crony", "humid" }

-- A larger set of candidates is no longer a family that a person could list.
local FAMILY = 20

local params = polydle.params

---How many of the opening words it plays whatever the colours.
---@param game polydle.Game
---@return integer
local function fixed(game)
  return params.fixed or (#game.boards == 1 and 1 or 2)
end

---The open board with the fewest candidates, or with `order=number` the first.
---@param game polydle.Game
---@return polydle.WordSet
local function target(game)
  local candidates = game.open[1].candidates
  if params.order == "number" then return candidates end
  for _, board in ipairs(game.open) do
    if #board.candidates < #candidates then candidates = board.candidates end
  end
  return candidates
end

---A word that tells the last board's family apart much better than any of the family does.
---@param game polydle.Game
---@param family polydle.WordSet
---@return string?
local function probe(game, family)
  local is_spare = game.guesses_left > #game.open
  if params.probe == "never" or not is_spare or #game.open > 1 or #family > FAMILY then
    return nil
  end
  local own = game:rank({ by = "groups", pool = family, top = 1 })[1]
  local other = game:rank({ by = "groups", top = 1 })[1]
  return other.groups > own.groups + 1 and other.word or nil
end

---@type polydle.Bot
return {
  guess = function(game)
    if game.turn <= fixed(game) then return OPENING[game.turn] end
    if params.engine then return game:best() end
    local candidates = target(game)
    return probe(game, candidates) or game:rank({ pool = candidates, top = 1 })[1].word
  end,
}
