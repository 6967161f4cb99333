package client

import (
	"context"
	"encoding/json"
	"time"

	"github.com/purser-dev/purser/internal/vault/plan"
)

type keyData struct {
	plan.Key
	Keys map[int32]keyVersion `json:"keys"`
}

type keyVersion plan.Version

// UnmarshalJSON takes both forms: a symmetric version is only the second of its creation.
func (v *keyVersion) UnmarshalJSON(data []byte) error {
	var second int64
	if json.Unmarshal(data, &second) == nil {
		v.Created = time.Unix(second, 0)
		return nil
	}
	var asymmetric struct {
		Created   time.Time `json:"creation_time"`
		PublicKey string    `json:"public_key"`
	}
	err := json.Unmarshal(data, &asymmetric)
	*v = keyVersion(asymmetric)
	return err
}

// Key returns the transit key at path, or nil if it or its mount does not exist.
func (c *Client) Key(ctx context.Context, path string) (*plan.Key, error) {
	data, err := get[keyData](ctx, c, path)
	if err != nil || data == nil {
		return nil, err
	}
	data.Versions = map[int32]plan.Version{}
	for number, version := range data.Keys {
		data.Versions[number] = plan.Version(version)
	}
	return &data.Key, nil
}

// CreateKey makes a key. If one exists, Vault reports success and changes nothing.
func (c *Client) CreateKey(ctx context.Context, path string, shape plan.Shape, config plan.Config) error {
	return c.put(ctx, path, struct {
		plan.Shape
		Exportable           bool  `json:"exportable"`
		AllowPlaintextBackup bool  `json:"allow_plaintext_backup"`
		AutoRotateSeconds    int64 `json:"auto_rotate_period"`
	}{shape, config.Exportable, config.AllowPlaintextBackup, config.AutoRotateSeconds})
}

// ConfigureKey changes a key in place.
func (c *Client) ConfigureKey(ctx context.Context, path string, config plan.Config) error {
	return c.put(ctx, path+"/config", config)
}

// RotateKey adds a version each time that it is called.
func (c *Client) RotateKey(ctx context.Context, path string) error {
	return c.put(ctx, path+"/rotate", struct{}{})
}

// TrimKey destroys the versions below the given one.
func (c *Client) TrimKey(ctx context.Context, path string, below int32) error {
	return c.put(ctx, path+"/trim", map[string]int32{"min_available_version": below})
}

// DestroyKey destroys an existing key and checks that it is gone.
func (c *Client) DestroyKey(ctx context.Context, path string) error {
	if err := c.put(ctx, path+"/config", map[string]bool{"deletion_allowed": true}); err != nil {
		return err
	}
	if err := c.delete(ctx, path); err != nil {
		return err
	}
	if key, err := c.Key(ctx, path); err != nil || key == nil {
		return err
	}
	return NotKept(path)
}

// Decrypt decrypts with the transit key at path.
func (c *Client) Decrypt(ctx context.Context, path, ciphertext string) ([]byte, error) {
	answer, err := post[struct {
		Plaintext []byte `json:"plaintext"`
	}](ctx, c, plan.Operation(path, "decrypt"), map[string]string{"ciphertext": ciphertext})
	return answer.Plaintext, err
}
