-- Plays the engine's move for the lowest score: the sum of the turns that solve the boards.

---@type polydle.Bot
return {
  guess = function(game)
    return game:best({ objective = "score" })
  end,
}
