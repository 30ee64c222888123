title: JFrog problems that show no error
rules:
  - name: jfrog-update-loop
    category: drift
    fixIn: spec
    summary:
      - "{resource} is updated on every reconcile, because JFrog never returns {fields} as the spec has it."
      - "{resource} is updated on every reconcile ({updates} times so far), and never settles."
    steps:
      - text: Compare spec.forProvider with status.atProvider.
        command: kubectl get {resource} -o yaml
      - text: >-
          Write the canonical form that JFrog returns, or move the field to initProvider. JFrog sorts a
          webhook's event types, drops the project environments of a repository that is in no project, and
          forgets a proxy once that is deleted.
      - text: If another resource sets the field too, as GroupMembers does a User's groups, keep one owner.
    examples:
      - facts: {updates: "40", fields: eventTypes}
        says: [eventTypes, initProvider]

  - name: jfrog-assignment-unchanged
    category: immutable-field
    fixIn: spec
    summary: The change to {resource}[[ ({fields})]] has no effect, because JFrog cannot update an assignment.
    steps:
      - text: Delete the resource and recreate it with the new values.
    examples:
      - facts: {fields: projectKey}
        says: recreate

  - name: jfrog-item-properties-hang
    category: provider-bug
    summary: >-
      {resource} never becomes Ready: the provider's create does not complete for an item that had no
      properties.
    steps:
      - text: >-
          Set the properties outside Crossplane, with `jf rt set-props` or with
          PUT /artifactory/api/storage/REPO/PATH?properties=KEY=VALUE.
    examples:
      - says: jf rt set-props

  - name: jfrog-kind-deprecated
    category: provider-bug
    severity: info
    fixIn: spec
    summary: Artifactory's {kind} is deprecated, and may stop working. Use {successor}.
    steps:
      - text: Replace {resource} with {successor}.
    examples:
      - facts: {successor: an access token}
        says: deprecated

  - name: jfrog-group-members-ignored
    category: provider-bug
    fixIn: spec
    summary: The members field of {resource} is deprecated and ignored, so it adds nobody to the group.
    steps:
      - text: List the members in a GroupMembers resource instead.
    examples:
      - says: GroupMembers

  - name: jfrog-policy-deletion-hangs
    category: deletion
    question: deletion
    summary: The deletion of {resource} hangs, as that of an Xray policy sometimes does.
    steps:
      - text: Delete the watches that use the policy first.
        command: kubectl get watches.{group} -A
      - text: >-
          The finalizer may go once GET /xray/api/v2/policies/NAME answers 404, while
          /xray/api/v1/system/ping shows that Xray is up.
    examples:
      - says: [watches, /xray/api/v2/policies]

  - name: jfrog-deletion-stuck
    category: deletion
    question: deletion
    summary: The deletion of {resource} has not finished, and it reports no error.[[ {hint}.]]
    steps:
      - text: >-
          Read LastAsyncOperation, and delete what depends on it first: virtual repositories before their
          members, watches before their policies, environments before their project.
        command: kubectl describe {resource}
      - text: >-
          Only its provider can finish the deletion. If that is down, mend it. If it was uninstalled,
          reinstall it.
        command: kubectl get providers.pkg.crossplane.io
    examples:
      - says: virtual repositories

  - name: jfrog-lifecycle-stays
    category: orphaned
    severity: info
    summary: Deleting {resource} leaves the lifecycle in place in JFrog, because the provider's delete is a no-op.
    steps:
      - text: If its stages should go, change them in JFrog.
    examples:
      - says: no-op
