-- Works through a small corpus with Neovim's own commands, and writes what was on show to seen.json.
local seen = {}

local function eventually(what, look)
  local found
  local function has_come()
    found = look()
    return found ~= nil and not (type(found) == "table" and vim.tbl_isempty(found))
  end
  assert(vim.wait(40000, has_come, 20), "There was no " .. what)
  return found
end

local function go_to(file, needle)
  vim.cmd.edit(file)
  eventually("client in " .. file, function() return vim.lsp.get_clients({ bufnr = 0 }) end)
  vim.api.nvim_win_set_cursor(0, { 1, 0 })
  assert(vim.fn.search("\\V" .. needle, "c") > 0, "There is no " .. needle)
end

local function hints()
  return vim.tbl_map(function(hint) return hint.inlay_hint.label end, vim.lsp.inlay_hint.get({ bufnr = 0 }))
end

local function follow_definition()
  local from = vim.api.nvim_get_current_buf()
  vim.lsp.buf.definition()
  eventually("definition", function() return vim.api.nvim_get_current_buf() ~= from or nil end)
  return vim.api.nvim_get_current_line()
end

local function session()
  go_to("a.mrg", "boat")
  seen.roles = eventually("inlay hint", hints)
  vim.lsp.buf.hover()
  local window = eventually("hover", function() return vim.b.lsp_floating_preview end)
  seen.hover = table.concat(vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(window), 0, -1, false), "\n")
  vim.api.nvim_win_close(window, true)

  go_to("a.mrg", "bought")
  vim.lsp.buf.code_action({ apply = true, filter = function(action) return action.title:match("^Label Predicate") end })
  eventually("edit", function() return table.concat(vim.fn.getbufline("a.props", 1, "$")):match("buy") end)
  vim.cmd.wall()

  go_to("a.props", "(A1*")
  seen.words = eventually("word", hints)
  seen.constituent = follow_definition()
  if vim.env.HAS_FRAMES then
    go_to("a.props", "buy.01")
    seen.frame = follow_definition()
  end

  go_to("b.prop", "9:1")
  local problems = eventually("problem", function() return vim.diagnostic.get(0) end)
  seen.problems = vim.tbl_map(function(problem) return problem.code end, problems)

  vim.cmd.edit("Directory.Build.props")
  seen.msbuild = vim.bo.filetype
end

local ok, fault = pcall(session)
seen.fault = not ok and fault or nil
vim.fn.writefile({ vim.json.encode(seen) }, "seen.json")
vim.cmd("qall!")
