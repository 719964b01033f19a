# Three replicas over one read-only HOME. Set the image, the storage class and the host name, then:
#   kubectl create secret generic ewankb-server --from-literal=EWANKB_TOKEN=...
#   kubectl apply -f kubernetes.yaml
# Without a token, here or in HOME/tokens.json, every client gets 403, unless you add --open to the args.
# The secret also carries any EWANKB_UPSTREAM_* tokens. See docs/scaling.md.
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: ewankb-home
spec:
  # The job that builds the KBs writes here; the replicas mount it read-only.
  accessModes: [ReadWriteMany]
  resources:
    requests:
      storage: 10Gi
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: ewankb-server
spec:
  replicas: 3
  strategy:
    rollingUpdate: { maxUnavailable: 0, maxSurge: 1 }
  selector:
    matchLabels: { app: ewankb-server }
  template:
    metadata:
      labels: { app: ewankb-server }
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      # The pause before stopping, and then the calls in flight.
      terminationGracePeriodSeconds: 35
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        fsGroup: 65532
        seccompProfile: { type: RuntimeDefault }
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: { app: ewankb-server }
      containers:
        - name: server
          image: ewankb-server:1.0.0
          args:
            - --port=22902
            - --log-file=
            - --log-format=json
            - --builders=2
            - --allowed-hosts=kb.example.com
            - --allowed-hosts=ewankb-server.$(NAMESPACE),ewankb-server.$(NAMESPACE).svc
            - --allowed-hosts=ewankb-server.$(NAMESPACE).svc.cluster.local
          # Variables rather than flags, so that `kubectl exec POD -- ewankb-server status` has them too.
          env:
            - { name: EWANKB_HOME, value: /data }
            - { name: EWANKB_STATE_DIR, value: /state }
            - { name: DENO_DIR, value: /state/deno }
            - name: NAMESPACE
              valueFrom:
                fieldRef: { fieldPath: metadata.namespace }
          envFrom:
            - secretRef: { name: ewankb-server }
          ports:
            - { name: http, containerPort: 22902 }
          startupProbe:
            httpGet: { path: /health, port: http }
            periodSeconds: 1
            failureThreshold: 60
          # 503 until every KB has loaded or failed.
          readinessProbe:
            httpGet: { path: /ready, port: http }
            periodSeconds: 2
            timeoutSeconds: 2
          livenessProbe:
            httpGet: { path: /health, port: http }
            periodSeconds: 10
            timeoutSeconds: 5
          lifecycle:
            # Keeps serving until the Service has stopped sending requests. Needs Kubernetes 1.30.
            preStop:
              sleep: { seconds: 5 }
          resources:
            requests: { cpu: 500m, memory: 1Gi }
            # 4 GB for the heap of each of --builders, and 2 GB for the indexes that are being served.
            limits: { memory: 10Gi }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: home, mountPath: /data, readOnly: true }
            - { name: state, mountPath: /state }
      volumes:
        - name: home
          persistentVolumeClaim: { claimName: ewankb-home, readOnly: true }
        - name: state
          emptyDir: { sizeLimit: 4Gi }
---
apiVersion: v1
kind: Service
metadata:
  name: ewankb-server
spec:
  selector: { app: ewankb-server }
  # An SSE stream and its messages must reach the same replica.
  sessionAffinity: ClientIP
  ports:
    - { name: http, port: 22902, targetPort: http }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: ewankb-server
spec:
  maxUnavailable: 1
  selector:
    matchLabels: { app: ewankb-server }
