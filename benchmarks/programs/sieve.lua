-- The shortest loops over an array.
return function()
  local count, is_prime = 0, {}
  for _ = 1, 25 do
    for number = 1, 200000 do
      is_prime[number] = true
    end
    for number = 2, 200000 do
      if is_prime[number] then
        count = count + 1
        for multiple = number + number, 200000, number do
          is_prime[multiple] = false
        end
      end
    end
  end
  return count
end
