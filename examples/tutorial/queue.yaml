# A Queue whose provider has lost its rights to SQS, with the conditions that the provider would write.
apiVersion: aws.upbound.io/v1beta1
kind: ProviderConfig
metadata:
  name: default
spec:
  credentials: {source: IRSA}
  assumeRoleChain:
    - roleARN: arn:aws:iam::111122223333:role/crossplane
---
apiVersion: sqs.aws.upbound.io/v1beta1
kind: Queue
metadata:
  name: invoices
  annotations:
    crossplane.io/external-name: https://sqs.eu-west-1.amazonaws.com/111122223333/invoices
  finalizers: [finalizer.managedresource.crossplane.io]
spec:
  forProvider: {name: invoices, region: eu-west-1}
  providerConfigRef: {name: default}
status:
  conditions:
    - type: Synced
      status: "False"
      reason: ReconcileError
      lastTransitionTime: "2026-03-14T03:20:00Z"
      message: >-
        observe failed: failed to observe the resource: [{0 reading SQS Queue: operation error SQS:
        GetQueueAttributes, https response error StatusCode: 403, api error AccessDenied: User:
        arn:aws:sts::111122223333:assumed-role/crossplane/provider-aws-sqs is not authorized to perform:
        sqs:GetQueueAttributes on resource: arn:aws:sqs:eu-west-1:111122223333:invoices []}]
    - {type: Ready, status: "True", reason: Available, lastTransitionTime: "2026-03-14T03:20:00Z"}
