std = "lua54"
max_line_length = 120
exclude_files = { "target", "fuzz/target" }

read_globals = {
  polydle = { fields = { "blake3", "data", "derive", params = { other_fields = true } } },
}

-- The sandbox has none of these.
not_globals = {
  "collectgarbage", "coroutine", "debug", "dofile", "io", "load", "loadfile", "os", "package",
  "require", "warn",
}

-- Annotations declare functions without writing them.
files["scripts/types"] = { globals = { "polydle" }, unused = false }

-- The sandbox's own library uses what Lua 5.5 added.
files["crates/lua/src/sandbox"] = { read_globals = { "math.frexp", "table.create" } }
