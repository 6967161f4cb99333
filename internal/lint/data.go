package lint

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/purser-dev/purser/api/v1beta1"
	secrets "github.com/purser-dev/purser/internal/secrets/plan"
	store "github.com/purser-dev/purser/internal/store/plan"
	vault "github.com/purser-dev/purser/internal/vault/plan"
)

// secretSet resolves the templates against stand-ins for the values.
func (l *linter) secretSet(s subject, set *v1beta1.SecretSet) {
	results, writers := map[string]secrets.Result{}, map[string]string{}
	names := slices.Sorted(maps.Keys(set.Spec.Secrets))
	for _, name := range names {
		entry := set.Spec.Secrets[name]
		secret := secrets.SecretName(set.Name, name, entry)
		if other := writers[secret]; other != "" {
			l.report(Error, s.Document, "spec.secrets."+name, "entry %s also writes the Secret %s; give one of them another secretName", other, secret)
		}
		writers[secret] = name
		_, linked := set.Spec.Links[name]
		switch {
		case linked || entry.AdoptFrom != "" || entry.Job != nil && entry.Job.Format == v1beta1.OutputJSON:
			results[name] = secrets.Result{Problem: secrets.Problemf(secrets.Waiting, "its keys are not in the files")}
		case secrets.HasSource(entry.Type):
			data := secrets.Data{}
			for _, key := range secrets.RequiredKeys(entry) {
				data[key], data[key+".previous"] = []byte("x"), []byte("x")
			}
			results[name] = secrets.Result{Data: data}
		}
		if entry.Job != nil {
			_, err := secrets.JobSpec(entry.Job, set.Namespace, "run", "image")
			l.fail(s.Document, "spec.secrets."+name+".job.template", err)
		}
	}
	secrets.Resolve(set.Spec.Secrets, results)
	for _, name := range names {
		if problem := results[name].Problem; problem != nil && problem.Kind != secrets.Waiting {
			l.fail(s.Document, "spec.secrets."+name+".data", errors.New(problem.Message))
		}
		if link, linked := set.Spec.Links[name]; linked && writers[string(link.SecretName)] != "" {
			l.report(Error, s.Document, "spec.links."+name, "this set itself writes %s; use a Template, or another secretName", link.SecretName)
		}
	}
}

func (l *linter) bucket(s subject, bucket *v1beta1.Bucket) {
	l.fail(s.Document, "spec", store.Validate(bucket.Spec))
	namespace := bucket.Spec.StoreRef.Namespace
	if namespace == "" {
		namespace = bucket.Namespace
	}
	switch target := find[v1beta1.ObjectStore](l, namespace, bucket.Spec.StoreRef.Name); {
	case target == nil:
	case !store.Admits(target, bucket.Namespace):
		l.report(Error, s.Document, "spec.storeRef", "ObjectStore %s does not list namespace %s in spec.bucketNamespaces", target.Name, bucket.Namespace)
	case bucket.Spec.Adopt && !store.Adoptable(target, bucket.Namespace, string(bucket.Spec.BucketName)):
		l.report(Error, s.Document, "spec.adopt", "ObjectStore %s does not list this bucket in spec.adoptableBuckets", target.Name)
	}
}

func (l *linter) vault(s subject) {
	switch object := s.object.(type) {
	case *v1beta1.VaultEngine:
		l.connection(s, object.Spec.Connection, object.Spec.AdoptPath)
	case *v1beta1.CertificateAuthority:
		l.connection(s, object.Spec.Connection, object.Spec.AdoptPath)
		settings := object.Spec.Settings
		l.fail(s.Document, "spec.settings", vault.ValidateNames(settings.SubjectAlternativeNames, settings.IPSans, settings.URISans))
	case *v1beta1.TransitKey:
		l.engine(s, object.Spec.Engine, v1beta1.EngineTransit)
		// How far the key has been rotated is not in the files.
		l.fail(s.Document, "spec", vault.Validate(object.Spec.TransitKeySettings, vault.Key{Latest: math.MaxInt32}))
	case *v1beta1.KVSecret:
		l.engine(s, object.Spec.Engine, v1beta1.EngineKV)
	case *v1beta1.VaultSync:
		l.sync(s, object)
	}
}

func (l *linter) connection(s subject, called string, adopt v1beta1.VaultPath) {
	namespace := s.object.GetNamespace()
	switch connection := find[v1beta1.VaultConnection](l, "", called); {
	case connection == nil:
	case !vault.Allows(connection.Spec, namespace):
		l.report(Error, s.Document, "spec.connection", "VaultConnection %s does not list namespace %s in spec.namespaces", called, namespace)
	case adopt != "" && !vault.Adoptable(connection.Spec, namespace, string(adopt)):
		l.report(Error, s.Document, "spec.adoptPath", "VaultConnection %s does not allow this path in spec.adoptablePaths", called)
	}
}

func (l *linter) engine(s subject, called string, want v1beta1.EngineType) {
	if engine := find[v1beta1.VaultEngine](l, s.object.GetNamespace(), called); engine != nil && engine.Spec.Type != want {
		l.report(Error, s.Document, "spec.engine", "VaultEngine %s has type %s, and this needs %s", called, engine.Spec.Type, want)
	}
}

func (l *linter) sync(s subject, sync *v1beta1.VaultSync) {
	l.fail(s.Document, "spec", vault.ValidateSync(sync.Spec))
	for _, key := range slices.Sorted(maps.Keys(sync.Spec.Data)) {
		source := sync.Spec.Data[key].KVSecret
		if source == nil {
			continue
		}
		if secret := find[v1beta1.KVSecret](l, sync.Namespace, source.Name); secret != nil {
			if _, declared := secret.Spec.Fields[source.Field]; !declared {
				l.report(Warning, s.Document, fmt.Sprintf("spec.data.%s.kvSecret.field", key), "KVSecret %s declares no field %s", source.Name, source.Field)
			}
		}
	}
}
