apiVersion: ocs.openshift.io/v1
kind: StorageCluster
metadata:
  name: site
  namespace: storage
  annotations: {ocs.openshift.io/enable-rgw: "true"}
spec:
  managedResources:
    cephObjectStores: {reconcileStrategy: init, gatewayInstances: 3, disableHttp: true, hostNetwork: true}
---
apiVersion: objectbucket.io/v1alpha1
kind: ObjectBucketClaim
metadata: {name: scans, namespace: library}
spec:
  storageClassName: site-ceph-rgw
  bucketName: scans-5d41
  objectBucketName: obc-library-scans
  additionalConfig: {maxObjects: "1000", maxSize: 2G}
