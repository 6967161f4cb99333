// Package bench measures Purser against the budgets in budgets.yaml, on real servers. It is built with the tag
// bench, and runs on Linux. Each area has one test, named after it: "make bench AREA=auth" runs TestAuth.
package bench
