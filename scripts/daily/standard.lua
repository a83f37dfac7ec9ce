-- The built-in daily rule, written in Lua: one shuffled deck for each series, one deal a day.

---@type polydle.DailyScript
return {
  daily = function(day)
    local series = table.concat({ day.rules.name, day.league, day.game }, "\n")
    return polydle.derive("polydle 1 daily", series):sub(1, 32), day.number
  end,
}
