
## Why a formula has no odds

odds-error-fails = Pas de probabilités pour une formule dont certains jets donnent une erreur. { $reason }
odds-error-may-divide-by-zero = Pas de probabilités pour une formule qui risque de diviser par zéro. Gardez le diviseur au-dessus de zéro, par exemple avec `max(1, …)`.
odds-error-may-draw-too-many = Pas de probabilités pour une formule qui risque de demander plus de { $limit } dés, relances et explosions comprises. Essayez avec moins de dés.
odds-error-too-intricate = Ces dés ont trop de relances et d’explosions pour en calculer les probabilités. Essayez avec moins de modificateurs.
odds-error-too-large = Cette formule est trop grande pour en calculer, ou même en estimer, les probabilités. Essayez avec moins de dés ou de modificateurs.
