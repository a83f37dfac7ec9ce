-- Plays as many people do: two fixed words, then always the board with the fewest candidates.

local OPENING = { "slate", "crony" }

---@type polydle.Bot
return {
  guess = function(game)
    -- Hard mode may forbid an opening word, and another language will not have it.
    local planned = OPENING[game.turn]
    if planned and game:legal(planned) then return planned end

    local easiest = game.open[1].candidates
    for _, board in ipairs(game.open) do
      if #board.candidates < #easiest then easiest = board.candidates end
    end
    return game:rank({ pool = easiest, top = 1 })[1].word
  end,
}
