
## Why a formula has no odds

odds-error-fails = There are no odds for a formula that some rolls turn into an error. { $reason }
odds-error-may-divide-by-zero = There are no odds for a formula that may divide by zero. Keep the divisor above zero, for example with `max(1, …)`.
odds-error-may-draw-too-many = There are no odds for a formula that may need more than { $limit } dice, rerolls and explosions included. Try fewer dice.
odds-error-too-intricate = These dice have too many rerolls and explosions to work out their odds. Try fewer modifiers.
odds-error-too-large = This formula is too large to work out its odds, or even to estimate them. Try fewer dice or modifiers.
