
## Why a formula has no odds

odds-error-fails = 굴림에 따라 오류가 나는 식은 확률을 구할 수 없습니다. { $reason }
odds-error-may-divide-by-zero = 0으로 나눌 수도 있는 식은 확률을 구할 수 없습니다. `max(1, …)` 등으로 나누는 수를 0보다 크게 해 주세요.
odds-error-may-draw-too-many = 다시 굴림과 폭발을 포함해 주사위가 { $limit }개를 넘을 수도 있는 식은 확률을 구할 수 없습니다. 주사위를 줄여 보세요.
odds-error-too-intricate = 다시 굴림과 폭발이 너무 많아 확률을 구할 수 없습니다. 수정자를 줄여 보세요.
odds-error-too-large = 식이 너무 커서 확률을 계산할 수도, 추정할 수도 없습니다. 주사위나 수정자를 줄여 보세요.
