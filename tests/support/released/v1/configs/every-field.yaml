version: 1
teamLabel: owner
clusters:
  prod: {context: admin@prod, role: "arn:aws:iam::111122223333:role/forwarder"}
accounts:
  providerConfigs:
    - {name: default, cluster: prod, account: "111122223333"}
    - {name: tenant, namespace: payments, group: aws.m.upbound.io, account: 4444-5555-6666}
  readerRoles: ["arn:aws:iam::444455556666:role/crosscheck-reader"]
  sensitiveReads: true
systems:
  jfrog:
    - {cluster: prod, providerConfigs: ["*"], url: "https://jfrog.example/ui", tokenName: a, caBundle: a.pem}
  azure:
    - cluster: prod
      providerConfigs: [default]
      url: https://azure.example
      authority: https://login.example
      tokenName: b
      caBundle: b.pem
      subscription: 00000000-0000-0000-0000-000000000001
  gcp:
    - {cluster: prod, providerConfigs: [default], url: "https://{service}.example", tokenName: c, caBundle: c.pem, project: shop}
  grafana:
    - {cluster: prod, providerConfigs: [default], url: "https://grafana.example", tokenName: d, caBundle: d.pem, organization: shop}
  secrets:
    - {cluster: prod, stores: ["payments/*"], account: 111122223333}
timings:
  grace: 1m
  criticalGrace: 61s
  createAge: 3 minutes
  groupWait: 4m
  holdDown: 6m
  firstSync: 7m
  reminder: 2d
  recheck: 1h30m
  silentAfter: 8m
  overflowWait: 9m
  mailsPerHour: 12
rules:
  - {name: iam-action-denied, disabled: true}
  - name: change-freeze
    category: permission
    severity: critical
    when:
      message: 'freeze (?P<freeze>\w+)'
      also: is on
      unless: lifted
      capture: 'until (?P<end>\w+)'
      reason: ReconcileError
      code: AccessDenied
      group: sqs.aws.upbound.io
      kind: [Queue, QueuePolicy]
      role: provider-config
      phase: delete
      meaning: denied
      deleting: true
    summary: The freeze {freeze} forbids this.
    steps:
      - {text: Ask for an exception., command: "echo {freeze}", risk: read}
    transient: true
    cause: provider-config
    causeDetails: freeze
    question: deletion
    fixIn: platform
    examples:
      - message: "delete failed: api error AccessDenied: freeze winter is on until March"
        reason: ReconcileError
        apiVersion: sqs.aws.upbound.io/v1beta1
        kind: Queue
        role: provider-config
        deleting: true
        facts: {team: payments}
        says: winter
