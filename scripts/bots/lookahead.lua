-- Looks two guesses ahead on one board, and opens from a book that it works out once.

-- How many of the best probes it tries, and as many candidates.
local WIDTH = polydle.params.width or 4

-- The steps that one call may spend on ranking, which keeps a long list within the budget.
local STEPS = 7e8
local spent = 0

-- The guesses that part the candidates into the most groups.
---@param game polydle.Game
---@param pool? polydle.WordSet
local function rank(game, top, pool)
  local set = game.open[1].candidates
  spent = spent + #(pool or game.accepted) * (12 + #set / 4)
  return set:rank({ by = "groups", pool = pool, top = top })
end

-- The guesses that `size` words take in all, if this is the first: one word in each group takes
-- two and the others three, or somewhat more where a group is crowded.
---@param first polydle.Ranked
local function estimate(size, first)
  local hit = first.solves > 0 and 1 or 0
  return 3 * size - first.groups - hit + 0.03 * size * (first.left - 1)
end

-- The same for the best guess in a position.
---@param game polydle.Game
local function best_estimate(game)
  local set = game.open[1].candidates
  local candidate = rank(game, 1, set)[1]
  local least = estimate(#set, candidate)
  if candidate.groups >= #set - 1 then return least end
  return math.min(least, estimate(#set, rank(game, 1)[1]))
end

-- The guesses that follow `word`, over all the candidates.
---@param game polydle.Game
local function guesses_after(game, word)
  local total = 0
  for colors, group in pairs(game.open[1].candidates:groups(word)) do
    if spent > STEPS then return math.huge end
    if #group > 2 then
      total = total + best_estimate(game:after(word, colors))
    elseif group[1] ~= word then
      total = total + 2 * #group - 1
    end
  end
  return total
end

---@param game polydle.Game
local function two_ply(game)
  local set = game.open[1].candidates
  local tried = rank(game, WIDTH, set)
  if tried[1].groups == #set or game.guesses_left == 1 then return tried[1].word end
  local probes = rank(game, WIDTH)
  -- The last guess finds one word in each group, and the rest are lost.
  if game.guesses_left == 2 and probes[1].groups > tried[1].groups then return probes[1].word end
  if game.guesses_left == 2 then return tried[1].word end
  table.move(probes, 1, #probes, #tried + 1, tried)

  local best, least = tried[1].word, math.huge
  for _, guess in ipairs(tried) do
    -- At best, one word in each group takes one more guess and the others two.
    local could_win = 2 * #set - guess.groups - 1 < least
    local total = could_win and guesses_after(game, guess.word) or math.huge
    if total < least then
      best, least = guess.word, total
    end
  end
  return best
end

-- Several boards have too many colourings to try, so this looks one guess ahead.
---@param game polydle.Game
local function one_ply(game)
  for _, board in ipairs(game.open) do
    if #board.candidates == 1 then return board.candidates[1] end
  end
  local probe = game:rank({ by = game.turn == 1 and "groups" or "bits", top = 1 })[1]
  local candidate = game:rank({ top = 1, pool = game.candidates })[1]
  return candidate.bits + 4 * candidate.solves >= probe.bits and candidate.word or probe.word
end

---@type polydle.Bot
return {
  -- The opener, and the second guess for each of its colourings.
  setup = function(rules, game)
    if #game.open > 1 or rules.prefilled > 0 then return end
    local book = { opener = two_ply(game), second = {} }
    for colors, group in pairs(game.answers:groups(book.opener)) do
      if #group > 2 and spent < STEPS and rules.guesses > 1 then
        book.second[colors] = two_ply(game:after(book.opener, colors))
      end
    end
    return book
  end,

  guess = function(game)
    spent = 0
    if #game.open > 1 then return one_ply(game) end
    local book = game.setup
    if book and game.turn == 1 then return book.opener end
    local is_in_book = book and game.turn == 2 and game.history[1] == book.opener
    return is_in_book and book.second[game.open[1].rows[1].colors] or two_ply(game)
  end,
}
