-- Plays the word whose worst case leaves the fewest candidates.

---@type polydle.Bot
return {
  guess = function(game)
    for _, board in ipairs(game.open) do
      if #board.candidates == 1 then return board.candidates[1] end
    end
    local safest = game:rank({ by = "largest", top = 1 })[1]
    local candidate = game:rank({ by = "largest", top = 1, pool = game.candidates })[1]
    -- A word that might be an answer wins a tie, and is the only hope on the last turn.
    if candidate.largest <= safest.largest or game.guesses_left == 1 then return candidate.word end
    return safest.word
  end,
}
