---@type polydle.Bot
return {
  guess = function(game)
    local fewest = game.open[1].candidates
    for _, board in ipairs(game.open) do
      if #board.candidates < #fewest then fewest = board.candidates end
    end
    return game:rank({ by = "bits", pool = fewest, top = 1 })[1].word
  end,
}
