-- Which of the Unicode CLDR's plural forms a number takes in a language.
local plurals = {}

local rules = {}

-- `form(n, i, f, v)` gets the number, its whole part, and its decimals and how many there are. Nil means "other".
local function rule(languages, form)
  for language in string.gmatch(languages, "%S+") do rules[language] = form end
end

local function within(n, low, high)
  return n % 1 == 0 and n >= low and n <= high
end

local function ends_in_one(n) return n % 10 == 1 and n % 100 ~= 11 end
local function ends_in_few(n) return within(n % 10, 2, 4) and not within(n % 100, 12, 14) end
local function millions(n) return n ~= 0 and n % 1e6 == 0 and "many" end

local function english(n) return n == 1 and "one" end

rule("bo dz id ig ja jv km ko lo ms my su th to wo yo yue zh", function() end)
rule("am as bn fa gu hi kn vi zu", function(n, i) return (i == 0 or n == 1) and "one" end)
rule("ff hy kab", function(_, i) return i <= 1 and "one" end)
rule("ak ln mg pa ti wa", function(n) return within(n, 0, 1) and "one" end)
rule("fr pt", function(n, i) return i <= 1 and "one" or millions(n) end)
rule("ca es gl it pt-pt", function(n) return english(n) or millions(n) end)
rule("da", function(n, i) return n ~= 0 and i <= 1 and "one" end)
rule("si", function(n, i, f) return (within(n, 0, 1) or i == 0 and f == 1) and "one" end)
rule("is mk", function(n, _, f) return (ends_in_one(n) or ends_in_one(f)) and "one" end)
rule("ceb fil tl", function(_, i, f, v)
  local digit = (v == 0 and i or f) % 10
  return digit ~= 4 and digit ~= 6 and digit ~= 9 and "one"
end)
rule("be ru uk", function(n, _, _, v)
  return v == 0 and (ends_in_one(n) and "one" or ends_in_few(n) and "few" or "many")
end)
rule("pl", function(n, _, _, v) return v == 0 and (english(n) or ends_in_few(n) and "few" or "many") end)
rule("cs sk", function(n, _, _, v) return english(n) or within(n, 2, 4) and "few" or v > 0 and "many" end)
rule("bs hr sh sr", function(n, _, f)
  return (ends_in_one(n) or ends_in_one(f)) and "one" or (ends_in_few(n) or ends_in_few(f)) and "few"
end)
rule("sl", function(n, _, _, v)
  return n % 100 == 1 and "one" or n % 100 == 2 and "two" or (v > 0 or within(n % 100, 3, 4)) and "few"
end)
rule("lt", function(n, _, _, v)
  return v > 0 and "many" or not within(n % 100, 11, 19) and (n % 10 == 1 and "one" or n % 10 > 1 and "few")
end)
rule("lv", function(n, _, f, v)
  if n % 10 == 0 or within(n % 100, 11, 19) or v == 2 and within(f, 11, 19) then return "zero" end
  return (n % 10 == 1 or f % 10 == 1) and "one"
end)
rule("ro", function(n, _, _, v) return english(n) or (v > 0 or n == 0 or within(n % 100, 1, 19)) and "few" end)
rule("he", function(n, i, _, v) return (n == 1 or i == 0 and v > 0) and "one" or n == 2 and "two" end)
rule("ar", function(n)
  return ({ [0] = "zero", "one", "two" })[n] or within(n % 100, 3, 10) and "few" or within(n % 100, 11, 99) and "many"
end)
rule("mt", function(n)
  return ({ [0] = "few", "one", "two" })[n] or within(n % 100, 3, 10) and "few" or within(n % 100, 11, 19) and "many"
end)
rule("ga", function(n) return ({ "one", "two" })[n] or within(n, 3, 6) and "few" or within(n, 7, 10) and "many" end)
rule("gd", function(n) return ({ "one", "two", [11] = "one", [12] = "two" })[n] or within(n, 3, 19) and "few" end)
rule("cy", function(n) return ({ [0] = "zero", "one", "two", "few", [6] = "many" })[n] end)

--- A language with no rule of its own counts as English does.
function plurals.form(language, count)
  local n = math.abs(count)
  local decimals = n % 1 > 0 and string.match(string.format("%.14g", n), "%.(%d+)") or ""
  local form = rules[language] or rules[string.match(language, "^%a+")] or english
  return form(n, math.floor(n), tonumber(decimals) or 0, #decimals) or "other"
end

return plurals
