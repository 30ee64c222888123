title: Particular providers and clouds
rules:
  - name: iam-action-denied
    category: permission
    cause: provider-config
    causeDetails: action
    when:
      message: 'not authorized to perform:? \(?[\w-]+:\w+'
      capture: '(?:explicit deny in an?|because no) (?P<policy>[\w -]+? (?:policy|boundary))'
    summary: AWS denied {action} to {provider_config}[[ ({identity})]].
    steps:
      - text: Allow {action}[[ on {denied_on}]] in the {policy|'policy'} that applies to that identity. An explicit deny outweighs any allow. The controller retries by itself.
    fixIn: platform
    examples:
      - message: 'api error AccessDenied: User: arn:aws:sts::111122223333:assumed-role/xp/1 is not authorized to perform: sqs:CreateQueue on resource: arn:aws:sqs:eu-west-1:111122223333:jobs'
        says: Allow sqs:CreateQueue on arn:aws:sqs:eu-west-1:111122223333:jobs

  - name: region-missing
    category: invalid-spec
    when: {message: '\w\.\.amazonaws\.com|region (is required|was not found)|Missing ?Region|could not find region configuration|Invalid (AWS )?Region'}
    summary: The region is empty or not a real one, so the provider has no address to call[[ (it tried {host})]].
    steps:
      - text: Set spec.forProvider.region. If a Composition patches it in, check that the patch's source has a value.
    fixIn: spec
    examples:
      - 'Post "https://ec2..amazonaws.com/": dial tcp: lookup ec2..amazonaws.com: no such host'

  - name: template-left-a-gap
    category: invalid-spec
    when: {role: managed, message: '(?P<gap><no value>|%!\w\([\w<>=]+\))', meaning: [invalid, not-found, prerequisite]}
    summary: 'A value holds {gap}, which a template or format string leaves where its input is missing[[: {cause}]]'
    steps:
      - text: Find the field in the spec, and give the template that writes it its input, or a default.
        command: kubectl get {resource} -o yaml
    fixIn: spec
    examples:
      - "create failed: api error InvalidVpcID.NotFound: The vpc ID '<no value>' does not exist"

  - name: connection-details-unreadable
    category: invalid-spec
    when: {role: managed, message: 'cannot get connection details: (object is not part of release|(cannot|failed to) (get value at|decode))'}
    summary: 'An entry in spec.connectionDetails cannot be read[[: {cause}]]'
    steps:
      - text: Correct its object and fieldPath. For an object that the chart does not create itself, set skipPartOfReleaseCheck.
    fixIn: spec
    examples:
      - 'cannot get connection details: cannot get value at fieldPath: data.url: no such field'

  - name: bucket-in-another-region
    category: already-exists
    question: name-taken
    when: {message: 'BucketRegionError|PermanentRedirect|MovedPermanently|HeadBucket.*StatusCode: 301|AuthorizationHeaderMalformed.*region'}
    summary: 'A bucket of this name exists in another region. Bucket names are global, so it may be someone else''s[[: {cause}]]'
    steps:
      - text: If the bucket is yours, set the region that it is in. If not, choose another name.
    fixIn: spec
    examples:
      - 'operation error S3: HeadBucket, https response error StatusCode: 301, api error MovedPermanently: Moved Permanently'

  - name: bucket-not-readable
    category: permission
    cause: provider-config
    when: {message: 'HeadBucket.*StatusCode: 403'}
    summary: S3 denied HeadBucket (403 Forbidden). Either {provider_config} lacks s3:ListBucket, or another account has a bucket of this name.
    steps:
      - text: If the bucket is yours, allow s3:ListBucket on it. If not, choose another name, as bucket names are global.
    examples:
      - 'operation error S3: HeadBucket, https response error StatusCode: 403, api error Forbidden: Forbidden'

  - name: name-held-by-deleted-object
    category: already-exists
    question: name-taken
    when: {message: 'already scheduled for deletion|soft[ -]?deleted|deleted but recoverable|exists in deleted state', deleting: false}
    summary: 'A deleted object keeps this name until its recovery window ends[[: {cause}]]'
    steps:
      - text: Restore that object and adopt it, or choose another name. Purging it frees the name, and cannot be undone.
    examples:
      - "InvalidRequestException: You can't create this secret because a secret with this name is already scheduled for deletion."

  - name: external-name-malformed
    category: invalid-spec
    when:
      phase: observe
      message: 'Id\.Malformed|Invalid id: |unexpected format (for|of) ID|parsing \S+ ?: parsing (segment|the \w+ ID)|ID was missing the|external.name is not an? |(parse|parsing) (the )?(resource )?ID\b|Import id .* doesn.t match'
    summary: 'The external name, or an id in the spec, is malformed[[: {cause}]]'
    steps:
      - text: Where the server assigns the id, crossplane.io/external-name must be that id, or be absent until the object is created. Check that no Composition patches a name into it.
        command: kubectl get {resource} -o 'jsonpath={.metadata.annotations}'
    fixIn: spec
    examples:
      - 'observe failed: api error InvalidVpcId.Malformed: Invalid id: "main" (expecting "vpc-...")'

  - name: terraform-state-locked
    category: stalled
    when: {message: 'Error (acquiring|locking) (the )?state'}
    summary: Another Terraform run holds the state lock, or one that was killed never gave it back.
    steps:
      - text: Make sure that no run is under way, then release the lock with terraform force-unlock. Releasing a live lock can corrupt the state.
    examples:
      - 'cannot diff (i.e. plan) Terraform configuration: Error acquiring the state lock'

  - name: terraform-configuration-invalid
    category: invalid-spec
    when:
      message:
        - '(Missing required|Unsupported|Conflicting configuration|Invalid combination of) +(argument|block|attribute)'
        - 'invalid Terraform configuration|No value for required variable|Reference to undeclared|Invalid (or unknown key|value for (input )?variable)'
        - 'Extraneous JSON object|Incorrect attribute value type|Value for unconfigurable attribute|Unsupported Terraform Core'
        - 'Invalid Attribute (Value|Combination)|(Insufficient|Too many) \w+ blocks|Argument or block definition required'
    summary: 'Terraform rejects the spec[[: {cause}]]'
    steps:
      - text: Correct {field|'the argument'}. In forProvider its name is in camelCase. If you never set it, the provider filled it in, so remove it and leave LateInitialize out of managementPolicies.
    fixIn: spec
    examples:
      - message: 'cannot run refresh: refresh failed: Missing required argument: The argument "zone" is required, but no definition was found.'
        says: Correct zone

  - name: terraform-module-unavailable
    category: dependency
    when:
      message: 'cannot get (remote|Flux Artefact) Terraform module|Failed to (download module|query available provider|install provider)|Module not installed'
      unless: 'cannot init workspace|dial tcp|x509|could not read Username|Authentication failed|Permission denied'
    summary: 'Terraform cannot fetch a module or provider that the Workspace needs[[: {cause}]]'
    steps:
      - text: Check its address and version. A private repository needs .git-credentials in {provider_config}.
    fixIn: spec
    examples:
      - "cannot get remote Terraform module: error downloading 'https://git.example.org/net.git?ref=v9': invalid ref: v9"

  - name: helm-release-locked
    category: stalled
    when: {message: 'another operation \(install/upgrade/rollback\) is in progress|has no deployed releases'}
    summary: An earlier Helm operation never finished, and the release is stuck in its pending or failed state.
    steps:
      - text: In the target cluster, roll the release back to its last good revision, or uninstall it if it never had one. rollbackLimit lets the provider do so itself.
    examples:
      - 'failed to upgrade release: another operation (install/upgrade/rollback) is in progress'

  - name: helm-object-owned
    category: already-exists
    when: {message: 'cannot be imported into the current release|rendered manifests contain a resource that already exists'}
    summary: 'The chart would create an object that exists and is not part of this release[[: {cause}]]'
    steps:
      - text: Remove the other copy, or turn that object off in the values. To adopt it, give it this release's Helm label and annotations.
    examples:
      - 'failed to install release: Unable to continue with install: ServiceAccount "a" exists and cannot be imported into the current release: invalid ownership metadata'

  - name: helm-chart-missing
    category: dependency
    when:
      message: 'failed to (pull|load) chart'
      also: 'not found|no chart (name|version) found|not a valid chart repository|404'
      unless: 'dial tcp|x509|\b40[13]\b|unauthorized|denied'
    summary: 'The repository has no such chart or version[[: {cause}]]'
    steps:
      - text: Compare repository, name and version under spec.forProvider.chart with what is published. An OCI repository starts with oci://.
    fixIn: spec
    examples:
      - 'failed to install release: failed to pull chart: chart "redis" version "99.0.0" not found in https://charts.example.org repository'

  - name: helm-chart-does-not-render
    category: invalid-spec
    when:
      message: 'failed to (install|upgrade) release|failed to (compose|unmarshal desired) values'
      also: "template: |execution error at|parse error|meet the specifications of the schema|requires kubeVersion|converting YAML|unmarshal"
    summary: 'The chart does not render with these values[[: {cause}]]'
    steps:
      - text: Correct the values. helm template reproduces the error without a cluster.
    fixIn: spec
    examples:
      - 'failed to install release: execution error at (app/templates/a.yaml:3:4): host is not set'

  - name: wait-timed-out
    category: stalled
    when:
      message: 'timeout while waiting for state to become|timed out waiting for the condition|(install|upgrade) release: context deadline exceeded'
      unless: 'last error|\(last state: [^)]*\): \w'
      deleting: false
    summary: 'The object did not become ready in time[[: {cause}]]'
    steps:
      - text: Look at the object in {system}, whose own events say what it waits for.
        risk: read
    examples:
      - "waiting for EKS Add-On (a:coredns) create: timeout while waiting for state to become 'ACTIVE' (last state: 'DEGRADED', timeout: 20m0s)"

  - name: certificate-untrusted
    category: connectivity
    cause: provider-config
    when: {role: [managed, external-secret, secret-store, provider-config], message: 'x509: (?P<cause>(certificate|cannot validate).{1,200})'}
    summary: 'The TLS certificate of {host|system} is not trusted[[: {cause}]]'
    steps:
      - text: For a private CA, mount it in the controller's pod (a provider's through its DeploymentRuntimeConfig) and point SSL_CERT_FILE or SSL_CERT_DIR at it. For a wrong name or date, correct the URL or the certificate.
    fixIn: platform
    examples:
      - 'Get "https://git.example.org/api": tls: failed to verify certificate: x509: certificate signed by unknown authority'

  - name: host-unknown
    category: connectivity
    cause: provider-config
    when: {role: [managed, external-secret, secret-store, provider-config], message: 'no such host|server misbehaving|lookup \S+ on \S+:53'}
    summary: The controller's pod cannot resolve {host|'the host'} (DNS).
    steps:
      - text: Check the endpoint in {provider_config}, and the region, which is part of most cloud hosts' names. Then check the cluster's DNS.
        command: kubectl get {provider_config} -o yaml
    fixIn: platform
    examples:
      - 'Post "https://sqs.eu-wset-1.amazonaws.com/": dial tcp: lookup sqs.eu-wset-1.amazonaws.com: no such host'
