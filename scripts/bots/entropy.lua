-- Plays an answer that is certain, or else the word that tells the most about all the boards.

-- The bits that it would give up to be sure of solving a board.
local SOLVE = 3

-- With more candidates than this, none has a chance that is worth weighing.
local FEW = 100

---@type polydle.Bot
return {
  guess = function(game)
    for _, board in ipairs(game.open) do
      if #board.candidates == 1 then return board.candidates[1] end
    end

    -- On many boards the opener with the most groups does best: its small ones give early answers.
    local by = game.turn == 1 and #game.open > 1 and "groups" or "bits"
    local probe = game:rank({ by = by, top = 1 })[1]
    if #game.candidates > FEW then return probe.word end

    local candidate = game:rank({ by = "bits", top = 1, pool = game.candidates })[1]
    local worth = candidate.bits + SOLVE * candidate.solves
    if worth >= probe.bits or game.guesses_left == 1 then return candidate.word end
    return probe.word
  end,
}
