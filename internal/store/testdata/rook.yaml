# The fields of Rook's two kinds that Purser writes or reads. The API server refuses an apply of any other.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: cephobjectstores.ceph.rook.io}
spec:
  group: ceph.rook.io
  names: {kind: CephObjectStore, plural: cephobjectstores}
  scope: Namespaced
  versions:
  - name: v1
    served: true
    storage: true
    subresources: {status: {}}
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            properties:
              preservePoolsOnDelete: {type: boolean}
              metadataPool: &pool
                type: object
                properties:
                  replicated:
                    type: object
                    properties: {size: {type: integer}, requireSafeReplicaSize: {type: boolean}}
              dataPool: *pool
              gateway:
                type: object
                properties:
                  port: {type: integer}
                  securePort: {type: integer}
                  instances: {type: integer}
                  sslCertificateRef: {type: string}
                  service:
                    type: object
                    properties:
                      annotations: {type: object, additionalProperties: {type: string}}
          status: {type: object, x-kubernetes-preserve-unknown-fields: true}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: cephobjectstoreusers.ceph.rook.io}
spec:
  group: ceph.rook.io
  names: {kind: CephObjectStoreUser, plural: cephobjectstoreusers}
  scope: Namespaced
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            properties:
              store: {type: string}
              displayName: {type: string}
              capabilities:
                type: object
                properties: {user: {type: string}, bucket: {type: string}}
