-- A daily rule: it decides which puzzle a date gets. Everyone in your group installs this file.
--
--   polydle play --daily --daily-script mydaily
--
-- Replays name the script by a hash of its text, so keep it as it is once you have played.

---@type polydle.DailyScript
return {
  -- Returns a seed, which shuffles the answers, and which deal of that deck to play.
  daily = function(day)
    local series = table.concat({ day.rules.name, day.league, day.game }, "\n")
    return polydle.derive("mydaily", series):sub(1, 32), day.number
  end,
}
