local OPENER = "parse"

---@type polydle.Bot
return {
  guess = function(game)
    if game.turn == 1 and game:legal(OPENER) then return OPENER end
    for _, board in ipairs(game.open) do
      if #board.candidates == 1 then return board.candidates[1] end
    end

    local probe = game:rank({ top = 1 })[1]
    local candidate = game:rank({ top = 1, pool = game.candidates })[1]
    -- A chance of solving a board is worth a few bits.
    if candidate.bits + 4 * candidate.solves >= probe.bits then return candidate.word end
    return probe.word
  end,
}
