-- Plays the engine's own move.

---@type polydle.Bot
return {
  guess = function(game)
    return game:best()
  end,
}
