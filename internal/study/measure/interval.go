package measure

import "math"

// Interval returns Wilson's 95% interval for a chance, from its successes in some trials.
func Interval(successes, trials int) (low, high float64) {
	const z = 1.96
	k := float64(successes)
	n := float64(trials)
	middle := k + z*z/2
	margin := float64(z * math.Sqrt(k*(n-k)/max(n, 1)+z*z/4))
	return max(0, (middle-margin)/(n+z*z)), min(1, (middle+margin)/(n+z*z))
}
