# One rule or more for each meaning that the parser gives. The last few catch what has no meaning.
title: By meaning
shared:
  - &describe
    text: Read the whole error, and the Events around it.
    command: kubectl describe {resource}
  - &show-config
    text: See where {provider_config} gets its credentials.
    command: kubectl get {provider_config} -o yaml
  - &watch
    text: Watch one resource recover. Do not restart the provider during a create, which would strand it.
    command: kubectl get {resource} -w
rules:
  - name: credentials-expired
    category: credentials
    severity: critical
    cause: provider-config
    when: {meaning: expired}
    summary: The credentials of {provider_config} have expired[[ ({code})]]. Existing resources keep running, but cannot be changed.
    steps:
      - text: Renew them[[ wherever {secret} comes from]]. If they renew themselves, a long operation outlived its token, and the next attempt should pass.
      - *watch
    fixIn: platform
    examples:
      - 'api error ExpiredToken: The security token included in the request is expired'
      - 'AADSTS7000222: The provided client secret keys for app a1 are expired.'

  - name: credentials-rejected
    category: credentials
    severity: critical
    cause: provider-config
    when: {meaning: unauthenticated}
    summary: '{system} rejected the credentials of {provider_config}[[ ({code|status})]][[: {cause}]]'
    steps:
      - *show-config
      - text: Replace them[[ wherever {secret} comes from]]. They may be revoked, mistyped, or for another account, tenant or server.
      - *watch
    fixIn: platform
    examples:
      - 'api error InvalidClientTokenId: The security token included in the request is invalid.'
      - 'GET https://api.github.com/repos/a/b: 401 Bad credentials []'
      - 'pq: password authentication failed for user "admin"'

  - name: api-unreachable
    category: connectivity
    cause: provider-config
    when: {meaning: unreachable}
    summary: 'The controller cannot reach {host|system}[[: {cause}]]'
    steps:
      - text: Check that the address in {provider_config} can be reached from inside the pod. localhost there is the pod itself, so use a routable URL or a Service.
        command: kubectl get {provider_config} -o yaml
      - text: Check NetworkPolicies, proxies and firewalls on the way, and that the service is up.
        risk: read
    fixIn: platform
    examples:
      - 'Get "https://db.example.org:8443/v1": dial tcp 192.0.2.4:8443: connect: connection refused'

  - name: api-unavailable
    category: connectivity
    cause: provider-config
    when: {meaning: unavailable}
    summary: '{system} returned a server error[[ ({code|status})]][[: {cause}]]'
    steps:
      - text: Check the service's status page or logs. The controller retries by itself. If only this object fails, a value in it may be what trips the service.
        risk: read
    examples:
      - 'unexpected status 503 (503 Service Unavailable) with error: ServiceUnavailable: try later'

  - name: rate-limited
    category: throttled
    transient: true
    cause: provider-config
    when: {meaning: throttled}
    summary: '{system} is throttling {operation|''the calls''} from {provider_config}[[ ({code|status})]]. The controller backs off and retries.'
    steps:
      - text: If it lasts, lengthen the provider's --poll or lower its --max-reconcile-rate, and look for a resource that is updated on every reconcile.
    fixIn: platform
    examples:
      - 'operation error IAM: GetRole, api error Throttling: Rate exceeded'
      - "googleapi: Error 403: Quota exceeded for quota metric 'Queries' and limit 'Queries per minute', rateLimitExceeded"

  - name: controller-defect
    category: provider-bug
    cause: provider
    causeDetails: kind
    when: {meaning: defect}
    summary: 'The controller hit a bug[[: {cause}]]'
    steps:
      - text: Look for a newer version, and for a report of this error in its tracker. Its logs have the trace for a new report.
        command: ['kubectl logs {pod} --since=15m', 'kubectl get providers.pkg.crossplane.io']
    fixIn: platform
    examples:
      - 'async create failed: recovered from panic: runtime error: invalid memory address or nil pointer dereference'

  - name: reference-unresolved
    category: dependency
    when: {message: 'cannot resolve (resource )?(references|selector)'}
    summary: 'A reference[[ in {field}]] cannot be resolved[[: {cause}]]'
    steps:
      - text: Check that the object that it points at exists, and has the field that is read from it.
        command: kubectl get {resource} -o yaml
    examples:
      - 'cannot resolve resource references: cannot patch from referenced resource: status.ip: no such field'

  - name: service-not-enabled
    category: permission
    cause: provider-config
    causeDetails: group
    when: {meaning: disabled}
    summary: 'The service or feature is not enabled for the account of {provider_config}[[: {cause}]]'
    steps:
      - text: Have the account's owner enable it. That is the API or billing in GCP, the resource provider in Azure, the region or subscription in AWS, or the plan elsewhere.
    fixIn: platform
    examples:
      - 'googleapi: Error 403: Cloud SQL Admin API has not been used in project 42 before or it is disabled., accessNotConfigured'

  - name: access-denied
    category: permission
    cause: provider-config
    causeDetails: [action, operation]
    when: {meaning: denied}
    summary:
      - '{system} denied {action} to {provider_config}[[ ({identity})]].'
      - '{system} denied {operation|''access''} to {provider_config}[[ ({code|status})]][[: {cause}]]'
    steps:
      - text: Grant {action|operation|'the permission'}[[ on {denied_on}]] to that identity. If it has it already, look for a policy of the organisation, or of the object itself, that forbids the request.
      - *show-config
    fixIn: platform
    examples:
      - message: "googleapi: Error 403: Permission 'iam.serviceAccounts.create' denied on resource (or it may not exist)., forbidden"
        says: GCP denied iam.serviceAccounts.create
      - 'pq: permission denied to create role'

  - name: quota-reached
    category: quota
    cause: provider-config
    causeDetails: [kind, code]
    when: {meaning: quota}
    summary: 'A limit in {system} has been reached[[ ({code})]][[: {cause}]]'
    steps:
      - text: Delete what is no longer used, or ask for a higher quota. If the count surprises you, look for duplicates that failed creates left behind.
    examples:
      - 'api error AddressLimitExceeded: The maximum number of addresses has been reached.'

  - name: no-capacity
    category: quota
    when: {meaning: capacity}
    summary: '{system} is out of capacity[[ ({code})]][[: {cause}]]'
    steps:
      - text: Choose another size, zone or address range, or wait. The controller retries by itself.
    fixIn: spec
    examples:
      - 'api error InsufficientInstanceCapacity: We currently do not have sufficient p4d.24xlarge capacity'

  - name: operation-in-progress
    category: stalled
    transient: true
    when: {meaning: busy, unless: '\b(stopped|inaccessible|incompatible-|storage-full|failed state|(state|status)\W+failed)'}
    summary: 'Another operation is in progress, and the controller will retry[[: {cause}]]'
    steps:
      - text: If it lasts, look at the object's state in {system}. One that is stopped or failed does not recover by itself.
        risk: read
    examples:
      - 'api error InvalidDBClusterStateFault: DB cluster is not available for modification'

  - name: deletion-protected
    category: deletion
    when: {meaning: protected, deleting: true}
    summary: 'The object is protected against deletion[[: {cause}]]'
    steps:
      - text: If it really should go, lift the protection or lock first, or give the final snapshot that it asks for. A resource that is being deleted gets no more updates, so do that in {system}.
      - text: To keep the object, orphan it instead, with deletionPolicy Orphan or managementPolicies without Delete.
    examples:
      - 'delete failed: InvalidParameterCombination: Cannot delete protected DB Instance, please disable deletion protection and try again.'

  - name: deletion-has-dependents
    category: deletion
    when: {meaning: [in-use, exists], deleting: true}
    summary: 'The object is in use or not empty, so it cannot be deleted[[ ({code})]][[: {cause}]]'
    steps:
      - text: Remove what it holds or what uses it, once you know that to be unwanted. That is often something made outside Crossplane. Dropping the finalizer would only leave the object behind.
    examples:
      - 'delete failed: api error DependencyViolation: The vpc vpc-1 has dependencies and cannot be deleted.'

  - name: deletion-finds-nothing
    category: deletion
    question: deletion
    when: {meaning: [not-found, prerequisite], deleting: true}
    summary: 'The deletion is stuck, as the object or its parent seems to be gone already[[: {cause}]]'
    steps:
      - text: Confirm in {system} that it is gone. Only then may the finalizer go.
        risk: read
    examples:
      - 'delete failed: api error NoSuchEntity: The role with name ci cannot be found.'

  - name: deletion-refused
    category: deletion
    question: deletion
    when: {phase: delete}
    summary: '{system} refuses to delete the object[[ ({code})]][[: {cause}]]'
    steps:
      - text: Remove what the error objects to. The provider retries by itself.
        command: kubectl describe {resource}
    examples:
      - 'delete failed: 400 the default branch cannot be removed'

  - name: client-not-configured
    category: credentials
    cause: provider-config
    when:
      role: [managed, secret-store, external-secret]
      message:
        - 'cannot get terraform setup|(cannot|failed to|unable to) (get|extract|retrieve|load|refresh) (\w+ ){0,3}credentials'
        - '(cannot|could not|unable to) (create|get|build|setup) (new )?(\w+ ){0,2}client|configur(e|ing) (the )?(\S+ ){0,2}(provider|client):|building \w+ client'
        - '(validating|checking|reading|loading) (\w+ )?credentials|when authenticating|requires explicit configuration|Invalid provider configuration'
        - 'cannot (get|resolve|track) (the )?(referenced )?provider ?config|(validate|invalid) (store|provider)'
    summary: 'The settings or credentials in {provider_config} do not work[[: {cause}]]'
    steps:
      - text: Compare its settings, and the keys of its Secret, with what the provider's docs ask for.
        command: ['kubectl get {provider_config} -o yaml', 'kubectl get {resource} -o yaml']
    fixIn: platform
    examples:
      - 'cannot get terraform setup: subscription ID must be set in ProviderConfig when credential source is OIDCTokenFile'

  - name: connection-not-made
    category: credentials
    cause: provider-config
    when: {phase: connect, unless: 'workspace|(Terraform|tofu) (configuration|module)|parameters|external client: '}
    summary: 'The provider cannot connect with {provider_config}[[: {cause}]]'
    steps: [*show-config]
    fixIn: platform
    examples:
      - 'connect failed: cannot create new Service: unexpected end of JSON input'

  - name: secret-store-invalid
    category: credentials
    when: {role: [secret-store, provider-config]}
    summary: 'This configuration is broken, which blocks all that uses it[[: {cause}]]'
    steps: [*describe]
    fixIn: platform
    examples:
      - {role: secret-store, message: 'cannot get Kubernetes service account "eso": not found'}

  - name: field-immutable
    category: immutable-field
    when: {meaning: immutable}
    summary: '{system} cannot make this change to an existing object[[: {cause}]]'
    steps:
      - text: Revert {field|'the change'}. To keep it, create a new resource beside this one, move over, and then delete this one.
    fixIn: spec
    examples:
      - 'Code="PropertyChangeNotAllowed" Message="Changing property ''osDisk.name'' is not allowed."'

  - name: name-taken
    category: already-exists
    question: name-taken
    when: {meaning: exists}
    summary: 'The object already exists, or its name is taken[[ ({code})]][[: {cause}]]'
    steps:
      - text: Find out whose it is. If an earlier attempt made it, adopt it by putting its id in crossplane.io/external-name. If it is someone else's, choose another name, as adopting would hand it to Crossplane to change and delete.
    examples:
      - 'create failed: api error EntityAlreadyExists: Role with name ci already exists.'
      - 'create failed: api error InvalidParameterValue: A rule with that name already exists'

  - name: held-by-something-else
    category: dependency
    when: {meaning: [in-use, protected]}
    summary: 'Something that this needs is in use or locked[[ ({code})]][[: {cause}]]'
    steps:
      - text: Release it in {system}, or point this resource at another.
    examples:
      - 'create failed: api error VolumeInUse: vol-1 is attached to an instance'

  - name: external-object-missing
    category: external-missing
    question: missing
    when:
      role: managed
      meaning: not-found
      phase: [observe, update]
      unless:
        - '(?-i:[Ss]ecrets?|[Cc]onfig[Mm]aps?) \\?"[^"]+" not found|in (\w+ ){0,2}secret\b'
        - 'connection details|could not find the requested resource|pq: |Error \d{4}\b'
    summary: 'The object was not found in {system}[[: {cause}]]'
    steps:
      - text: Check crossplane.io/external-name, the region and the account against the real object. If it was deleted by hand, find out why before it is made again, empty.
        command: kubectl get {resource} -o yaml
    examples:
      - {kind: Instance, message: 'update failed: api error DBInstanceNotFound: DBInstance orders not found.'}

  - name: prerequisite-missing
    category: dependency
    question: dependency
    when: {meaning: [not-found, prerequisite]}
    summary: 'A dependency is missing or not ready[[ ({code})]][[: {cause}]]'
    steps:
      - text: If it is being created too, this passes by itself. Otherwise create it, or correct the name or id that points at it, which must be in the same account and region.
    fixIn: spec
    examples:
      - {kind: Instance, message: "update failed: api error InvalidSubnetID.NotFound: The subnet ID 'subnet-1' does not exist"}
      - 'create failed: InvalidParameterValueException: The role defined for the function cannot be assumed by Lambda.'

  - name: value-rejected
    category: invalid-spec
    when: {meaning: [invalid, busy]}
    summary: ['Invalid {field}[[ ({code|status})]][[: {cause}]]', 'A value was rejected[[ ({code|status})]][[: {cause}]]']
    steps:
      - text: Correct {field|'the value that the error names'}. What is allowed can differ by region, version and size. Retrying changes nothing.
    fixIn: spec
    examples:
      - 'create failed: api error InvalidParameterCombination: RDS does not support creating a DB instance with that combination'

  - name: provider-machinery-failed
    category: provider-bug
    cause: provider
    causeDetails: kind
    when:
      message:
        - 'cannot (compute the instance diff|calculate diff|plan change|get (external name|id)\b|init workspace|ensure tfstate)'
        - 'terraform workspace for resource|plugin schemas|(check|determine) .{0,30}up.?to.?date|isUpToDate check failed|late-init failed'
        - 'failed to get the (extended parameters|observation)|cannot store sensitive|async external client: '
        - 'InstanceDiff|resource data|cannot (pave|compare|expand wildcard)|failed to compare|fieldpath'
        - 'unexpected end of JSON|deserialization failed|multiple .{1,40} (were )?retrieved|retrieved multiple|no \w* ?response (for|received)'
    summary: 'The provider failed internally[[: {cause}]]'
    steps:
      - text: Look for a newer provider version, and for a report of this error in its tracker.
        command: ['kubectl logs {pod} --since=15m', 'kubectl get providers.pkg.crossplane.io']
    fixIn: platform
    examples:
      - 'observe failed: cannot compute the instance diff: value is not known'

  - name: provider-gave-no-reason
    category: provider-bug
    cause: provider
    when: {message: '(refresh|plan|apply|import) failed[: ]*$|Terraform configuration[: ]*(Full error[: ]*)?$|: exit status \d+$'}
    summary: Terraform failed inside the provider and left no message. It was probably killed, by a time-out or for want of memory.
    steps:
      - text: Check the pod's memory and CPU. Running the provider with --debug shows Terraform's own output.
        command: ['kubectl describe {pod}', 'kubectl get pods -A -l pkg.crossplane.io/revision']
    fixIn: platform
    examples:
      - 'observe failed: cannot run plan: plan failed: '

  - name: terraform-run-failed
    category: invalid-spec
    when: {message: 'cannot (initialize|diff \(i\.e\. plan\)) (Terraform|tofu) configuration'}
    summary: 'Terraform cannot initialize or plan the module[[: {cause}]]'
    steps:
      - text: Run terraform plan on the same module and variables to reproduce it.
    fixIn: spec
    examples:
      - 'cannot diff (i.e. plan) Terraform configuration: Output refers to sensitive values'

  - name: composite-failed
    category: composition
    when: {role: [composite, claim], reason: 'ComposeResources|SelectComposition|ConfigureCompositeResource|BindCompositeResource'}
    summary: 'Crossplane cannot compose this[[: {cause}]]'
    steps: [*describe]
    examples:
      - {role: composite, reason: ComposeResources, message: 'the shard map is lopsided'}

  - name: unclassified
    category: unclassified
    summary: 'No rule knows this error[[: {cause}]]'
    steps:
      - *describe
      - text: Once you know the cause, a rule in crosscheck.yaml will name it next time.
        risk: read
    examples:
      - the shard map is lopsided
