-- Plays the first word that could solve the first unsolved board.

---@type polydle.Bot
return {
  guess = function(game)
    for _, board in ipairs(game.boards) do
      if not board.solved then return board.candidates[1] end
    end
  end,
}
