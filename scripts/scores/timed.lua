-- A race: the seconds played, and penalties for guesses, hints and unsolved boards.

local GUESS, HINT, UNSOLVED = 10, 60, 600

-- A game with no clock must not beat one that was timed.
local UNTIMED = 3600

---@type polydle.ScoreScript
return {
  better = "low",
  score = function(replay)
    local seconds = (replay.seconds or UNTIMED) + GUESS * replay.guesses + HINT * replay.hints
    for _, turn in ipairs(replay.solved_at) do
      if not turn then seconds = seconds + UNSOLVED end
    end
    return seconds
  end,
}
