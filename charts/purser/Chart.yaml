apiVersion: v2
name: purser
description: Protects routes, spreads policy, and keeps Vault keys, application secrets and S3 buckets
type: application
# "make dist" sets both to the release's.
version: 0.0.0
appVersion: devel
kubeVersion: ">=1.32.0-0"
