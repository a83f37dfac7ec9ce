---@type polydle.Bot
return {
  guess = function(game)
    return game.open[1].candidates[1]
  end,
}
