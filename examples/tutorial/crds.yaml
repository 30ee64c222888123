# Stand-ins for two of provider-aws's CRDs, for the tutorial's empty cluster. Never apply them beside Crossplane.
# They have no status subresource, so `kubectl apply` can set the conditions that a provider would have written.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: queues.sqs.aws.upbound.io
spec:
  group: sqs.aws.upbound.io
  scope: Cluster
  names: {kind: Queue, plural: queues, categories: [crossplane, managed]}
  versions:
    - name: v1beta1
      served: true
      storage: true
      schema:
        openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: providerconfigs.aws.upbound.io
spec:
  group: aws.upbound.io
  scope: Cluster
  names: {kind: ProviderConfig, plural: providerconfigs, categories: [crossplane, provider]}
  versions:
    - name: v1beta1
      served: true
      storage: true
      schema:
        openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}
