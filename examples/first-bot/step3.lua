-- How many bits of information it is worth to solve a board.
local SOLVE = 6

---@type polydle.Bot
return {
  guess = function(game)
    for _, board in ipairs(game.open) do
      if #board.candidates == 1 then return board.candidates[1] end
    end

    local best, most = nil, -1
    for _, pool in ipairs({ game.candidates, game.accepted }) do
      for _, guess in ipairs(game:rank({ by = "bits", pool = pool, top = 20 })) do
        local worth = guess.bits + SOLVE * guess.solves
        if worth > most then
          best, most = guess.word, worth
        end
      end
    end
    return best
  end,
}
