using System.Collections.Generic;
using UnityEngine;
using Kind = UnityEngine.AnimatorControllerParameterType;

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
        [Tooltip("Trigger: it takes off in a jump. Or bool: it rises in one.")]
        public string jump = "Jump";
        [Tooltip("Bool: it is on its way down through the air.")]
        public string freeFall = "FreeFall";
        [Tooltip("Float: always 1. Starter Assets' controller plays its walk at this rate.")]
        public string motionSpeed = "MotionSpeed";
        [Tooltip("Bool: it is ducked.")]
        public string crouching = "Crouching";
        [Tooltip("Bool: it floats in deep water.")]
        public string swimming = "Swimming";
        [Tooltip("Bool: it pulls itself onto a ledge, or over a fence.")]
        public string mantling = "Mantling";

        private SurefootAgent agent;
        private readonly Dictionary<string, Kind> known = new Dictionary<string, Kind>();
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
            foreach (AnimatorControllerParameter parameter in animator.parameters)
            {
                known[parameter.name] = parameter.type;
            }
        }

        private void Update()
        {
            (AgentState state, Vector3 velocity) = (agent.state, agent.velocity);
            Set(speed, new Vector3(velocity.x, 0, velocity.z).magnitude);
            Set(verticalSpeed, velocity.y);
            Set(turn, state.YawRate);
            Set(grounded, state.Motion is AgentMotion.Ground or AgentMotion.Link or AgentMotion.Crouch);
            Set(climbing, state.Motion == AgentMotion.Climb);
            Set(crouching, state.Motion == AgentMotion.Crouch);
            Set(swimming, state.Motion == AgentMotion.Swim);
            Set(mantling, state.Motion == AgentMotion.Mantle);
            Set(motionSpeed, 1);
            Set(freeFall, state.Motion is AgentMotion.Jump or AgentMotion.Fall && velocity.y < 0);
            Set(jump, state.Motion == AgentMotion.Jump && velocity.y >= 0);
            if (state.Motion == AgentMotion.Jump && !wasJumping && Has(jump, Kind.Trigger))
            {
                animator.SetTrigger(jump);
            }
            wasJumping = state.Motion == AgentMotion.Jump;
        }

        private bool Has(string parameter, Kind kind) => known.TryGetValue(parameter, out Kind found) && found == kind;

        private void Set(string parameter, float value)
        {
            if (Has(parameter, Kind.Float))
            {
                animator.SetFloat(parameter, value);
            }
        }

        private void Set(string parameter, bool value)
        {
            if (Has(parameter, Kind.Bool))
            {
                animator.SetBool(parameter, value);
            }
        }
    }
}
