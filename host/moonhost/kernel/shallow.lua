--- Copies a table's keys and values into `into`, or into a new table. Runs no metamethod of the source.
return function(source, into)
  into = into or {}
  for key, value in next, source do into[key] = value end
  return into
end
