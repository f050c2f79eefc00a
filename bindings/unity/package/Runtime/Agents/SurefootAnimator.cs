using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Surefoot
{
    /// <summary>Sets an Animator's parameters from an agent. It skips those that the controller lacks.</summary>
    [AddComponentMenu("Surefoot/Surefoot Animator"), RequireComponent(typeof(SurefootAgent))]
    public sealed class SurefootAnimator : MonoBehaviour
    {
        [Tooltip("With none, the first on or under this object.")]
        public Animator animator;
        [Tooltip("Float: horizontal speed, in m/s.")]
        public string speed = "Speed";
        [Tooltip("Float: upward speed, in m/s.")]
        public string verticalSpeed = "VerticalSpeed";
        [Tooltip("Float: degrees a second, to the right.")]
        public string turn = "Turn";
        [Tooltip("Bool: it stands, walks or runs.")]
        public string grounded = "Grounded";
        [Tooltip("Bool: it is on a ladder.")]
        public string climbing = "Climbing";
        [Tooltip("Trigger: it takes off in a jump.")]
        public string jump = "Jump";

        private SurefootAgent agent;
        private HashSet<string> known = new HashSet<string>();
        private bool wasJumping;

        private void Start()
        {
            agent = GetComponent<SurefootAgent>();
            animator = animator != null ? animator : GetComponentInChildren<Animator>();
            if (animator == null)
            {
                Log.Error(this, "there is no Animator to drive");
                return;
            }
            known = new HashSet<string>(animator.parameters.Select(parameter => parameter.name));
        }

        private void Update()
        {
            (AgentState state, Vector3 velocity) = (agent.state, agent.velocity);
            Set(speed, new Vector3(velocity.x, 0, velocity.z).magnitude);
            Set(verticalSpeed, velocity.y);
            Set(turn, state.YawRate);
            Set(grounded, state.Motion is AgentMotion.Ground or AgentMotion.Link);
            Set(climbing, state.Motion == AgentMotion.Climb);
            if (state.Motion == AgentMotion.Jump && !wasJumping && known.Contains(jump))
            {
                animator.SetTrigger(jump);
            }
            wasJumping = state.Motion == AgentMotion.Jump;
        }

        private void Set(string parameter, float value)
        {
            if (known.Contains(parameter))
            {
                animator.SetFloat(parameter, value);
            }
        }

        private void Set(string parameter, bool value)
        {
            if (known.Contains(parameter))
            {
                animator.SetBool(parameter, value);
            }
        }
    }
}
