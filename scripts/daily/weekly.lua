-- One puzzle a week: every day from Monday to Sunday gets the same deal.

---@type polydle.DailyScript
return {
  daily = function(day)
    local series = table.concat({ day.rules.name, day.league, day.game }, "\n")
    -- Day 0 was a Thursday, three days into its week.
    local week = math.floor((day.number + 3) / 7)
    return polydle.derive("polydle 1 weekly", series):sub(1, 32), week
  end,
}
