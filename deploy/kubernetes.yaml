# Needs the image and the secret `emberbus`. See docs/deploy.md.
apiVersion: v1
kind: Service
metadata:
  name: emberbus
spec:
  selector:
    app.kubernetes.io/name: emberbus
  ports:
    - name: http
      port: 4747
      targetPort: http
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: emberbus
spec:
  # Servers share nothing, and all of an application's events must reach the same one.
  replicas: 1
  serviceName: emberbus
  selector:
    matchLabels:
      app.kubernetes.io/name: emberbus
  template:
    metadata:
      labels:
        app.kubernetes.io/name: emberbus
    spec:
      # The server ends itself within 35 seconds.
      terminationGracePeriodSeconds: 40
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        fsGroup: 10001
        # Otherwise each start opens the private files to the group.
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile:
          type: RuntimeDefault
      containers:
        - name: emberbus
          image: emberbus:0.1.1
          envFrom:
            - secretRef:
                name: emberbus
          ports:
            - name: http
              containerPort: 4747
          # Listeners are compiled before the server answers.
          startupProbe:
            httpGet: { path: /health, port: http }
            periodSeconds: 2
            failureThreshold: 150
          readinessProbe:
            httpGet: { path: /health, port: http }
            timeoutSeconds: 5
          livenessProbe:
            httpGet: { path: /health, port: http }
            timeoutSeconds: 5
            failureThreshold: 6
          resources:
            requests: { cpu: "1", memory: 1Gi }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
          volumeMounts:
            - { name: data, mountPath: /var/lib/emberbus }
            - { name: tmp, mountPath: /tmp }
      volumes:
        - name: tmp
          emptyDir: {}
  volumeClaimTemplates:
    - metadata:
        name: data
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests:
            storage: 20Gi
