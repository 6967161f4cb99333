apiVersion: internal.acorn.io/v1
kind: AppInstance
metadata: {name: catalogue, namespace: library}
spec:
  secrets: [{secret: shared-mail, target: mail}]
status:
  appSpec:
    secrets:
      db: {type: basic, params: {passwordLength: 20}, data: {username: reader, password: ""}}
      mail: {type: credential.smtp, params: {instructions: Ask the post room.}, data: {login: ""}}
      seed: {type: generated, params: {job: sow, format: text}}
      url: {type: template, data: {url: "db://@{secrets.db.username}:${secret://db/password}@@{app.name}"}}
    jobs:
      sow: {image: example.com/sow, command: [once], environment: [{name: DB, secret: {name: db, key: password}}]}
  appStatus:
    secrets:
      seed: {secretName: seed-q8m2c}
---
apiVersion: v1
kind: Secret
metadata:
  name: db-x7k4p
  namespace: library
  labels: {acorn.io/app-name: catalogue, acorn.io/secret-name: db}
stringData: {username: reader, password: kept-from-before}
