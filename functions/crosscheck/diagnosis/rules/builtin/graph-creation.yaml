title: Creates that Crossplane lost track of
rules:
  - name: stuck-create
    category: create-unconfirmed
    severity: critical
    cause: provider
    question: creation
    summary: >-
      Crossplane began to create {resource} but never recorded the outcome, and will not try again by
      itself[[; the provider restarted at {provider_restarted}]].
    steps:
      - text: >-
          Find out whether the external object exists before you touch the
          crossplane.io/external-create-pending annotation: a blind retry can make a duplicate.
        command: kubectl describe {resource}
      - text: >-
          A provider that dies or is moved during a create leaves this behind. See whether its pod keeps
          restarting.
        command: kubectl get {pod}
    examples:
      - facts: {provider_restarted: "2026-03-14T03:20:40Z"}
        says: [external-create-pending, restarted]

  - name: created-again
    category: orphaned
    summary: >-
      Crossplane created the external object of {resource} {creates} times. If it lost the external name in
      between, the earlier ones are now duplicates that nothing manages.
    steps:
      - text: >-
          List the objects that carry this resource's name or tags in the external system.[[ It now points at
          {external_name}.]] If there is only one, something else deleted the others.
      - text: >-
          Set the crossplane.io/external-name annotation to the id of the one to keep, then delete each
          duplicate in the external system.
        command: kubectl annotate {resource} --overwrite crossplane.io/external-name=ID_TO_KEEP
      - text: >-
          See what removes the annotation. A sync that replaces the object does, and so does a restore from
          Git or a backup. When you adopt an object, put its id in Git.
        command: kubectl get {resource} --show-managed-fields -o yaml
    examples:
      - facts: {creates: "3", external_name: vpc-0a1b}
        says: [duplicate, external-name, vpc-0a1b]

  - name: external-name-lost
    category: orphaned
    summary: >-
      {resource} stands for {external_id} but has no external name, so the provider will create a duplicate
      after its next restart.
    steps:
      - text: >-
          Record the id. Most kinds use {external_id} as it is; compare with another {kind} to be sure.
        command: kubectl annotate {resource} crossplane.io/external-name={external_id}
      - text: >-
          Upjet saves the name only when managementPolicies allow LateInitialize. Add that where the
          resource is defined.
    examples:
      - facts: {external_id: vpc-0a1b}
        says: [duplicate, LateInitialize]

  - name: deleted-while-unconfirmed
    category: orphaned
    question: leak
    summary: >-
      {resource} was deleted while the outcome of its create was unknown, so its external object may exist
      with nothing to manage it.
    steps:
      - text: >-
          Look in the external system for an object with the tag crossplane-name={name}, or with the name
          in the spec. Import it into a new resource, or delete it there.
    examples:
      - says: crossplane-name
