-- A point for each board solved and, for a win, a point for each guess to spare.

---@type polydle.ScoreScript
return {
  better = "high",
  score = function(replay)
    local points = 0
    for _, turn in ipairs(replay.solved_at) do
      if turn then points = points + 1 end
    end
    -- Guesses left by giving up are worth nothing.
    if replay.outcome == "won" then points = points + replay.rules.guesses - replay.guesses end
    return points
  end,
}
