# The most that each figure may be. "make bench AREA=auth" measures one area and fails on a miss.
auth:
  # Server CPU per request, over HTTP and over gRPC, against a server that always answers OK.
  anonymous: {limit: 1.5, unit: x floor}
  10 API keys: {limit: 1.5, unit: x floor}
  10,000 API keys: {limit: 1.5, unit: x floor}
  known JWT and 5 CEL rules: {limit: 2, unit: x floor}
  new JWT, less one bare verification: {limit: 2, unit: x floor}

  10,000 routes, CPU per request: {limit: 1.2, unit: x 10 routes}
  10,000 routes, memory: {limit: 250, unit: MB}
  10,000 routes, an edit is in force: {limit: 1, unit: s}
  1,500 routes, writes: {limit: 3, unit: a policy}
  1,500 routes, time to Ready: {limit: 12, unit: x 150 routes}
  10,000 unrelated Secrets, memory: {limit: 25, unit: MB more}
vault:
  # For 300 transit keys, and again for 3,000.
  Vault requests: {limit: 4, unit: a key}
  Kubernetes writes: {limit: 3, unit: a key}
  time: {limit: 1.5, unit: x a bare client}
  3,000 keys, time a key: {limit: 1.2, unit: x 300 keys}
  logins: {limit: 1, unit: in all}

  restart, writes: {limit: 0, unit: in all}
  restart, reads: {limit: 1, unit: a key}
