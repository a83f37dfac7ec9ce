-- A way to score games.
--
--   polydle rescore last --score myscore
--   polydle league chat.txt --score myscore

---@type polydle.ScoreScript
return {
  -- Which scores win: "high" or "low".
  better = "high",

  -- Called for each verified game. Returns a number.
  score = function(replay)
    local points = -replay.hints
    for _, turn in ipairs(replay.solved_at) do
      -- The sooner a board was solved, the more it earns. `turn` is false if it never was.
      if turn then points = points + replay.rules.guesses + 1 - turn end
    end
    return points
  end,
}
