-- A bot. Change it, then see how it does:
--
--   polydle play --bot mybot        watch one game
--   polydle arena mybot entropy     compare it with another over many games

---@type polydle.Bot
return {
  -- Called for each move, with all that a player can see. Returns a word.
  guess = function(game)
    -- Work on the open board that has the fewest possible answers.
    local fewest = game.open[1].candidates
    for _, board in ipairs(game.open) do
      if #board.candidates < #fewest then fewest = board.candidates end
    end

    -- Of those words, play the one that tells the most about all the boards.
    return game:rank({ by = "bits", pool = fewest, top = 1 })[1].word
  end,
}
