-- Plays an answer that is certain, or else the word that tells the most about all the boards.

---@type polydle.Bot
return {
  guess = function(game)
    for _, board in ipairs(game.open) do
      if #board.candidates == 1 then return board.candidates[1] end
    end
    local probe = game:rank({ by = "bits", top = 1 })[1]
    local candidate = game:rank({ by = "bits", top = 1, pool = game.candidates })[1]
    -- A word that might be an answer wins a tie, and is the only hope on the last turn.
    local ties = candidate.bits > probe.bits - 1e-9
    if ties or game.guesses_left == 1 then return candidate.word end
    return probe.word
  end,
}
